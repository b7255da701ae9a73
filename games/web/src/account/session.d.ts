export interface Login {
  token: string;
  tokenId: string;
  username: string;
  isGuest?: boolean;
  /** The id of a pupil's club. */
  pupilOf?: string | null;
}

export function session(): Login | null;
export function keptGuest(): Login | null;
export function keepGuest(login: Login): void;
export function forgetKeptGuest(): void;
export function beginSession(login: Login): void;
export function endSession(login?: Login | null): void;
export function onSessionChange(listener: () => void): void;
export function onSessionChangeElsewhere(listener: () => void): void;

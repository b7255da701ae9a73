// What the server says of itself in the page, so that no screen promises what it cannot do.

const meta = (name: string): string =>
  document.querySelector<HTMLMetaElement>(`meta[name=${name}]`)?.content ?? "";

/** "printed" means in the terminal of a server that runs on this very machine. */
export const mailState = () => meta("mail") as "sent" | "printed" | "off";

/** How to reach whoever runs the site. It may be empty. */
export const contact = (): string => meta("contact");

export const registration = () => meta("registration") as "on" | "invite" | "off";

/** Whether anyone may look around, and become a player or a guest. */
export const isRegistrationOpen = (): boolean => registration() === "on";

export const mayRegister = (invite?: string): boolean =>
  isRegistrationOpen() || (registration() === "invite" && Boolean(invite));

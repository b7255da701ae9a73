import { Picture } from "./turtle.tsx";

const MARGIN = 4; // the light border that scanners need, in dots

export function QrCode({ rows, label }: { rows: string[]; label: string }) {
  const size = rows.length + 2 * MARGIN;
  const dots = rows.flatMap((row, y) =>
    [...row.matchAll(/1+/g)].map(
      ({ 0: { length }, index: x }) => `M${x + MARGIN} ${y + MARGIN}h${length}v1h-${length}z`,
    ),
  );
  return (
    <Picture class="qr-code" viewBox={`0 0 ${size} ${size}`} label={label}>
      <rect width={size} height={size} />
      <path d={dots.join("")} />
    </Picture>
  );
}

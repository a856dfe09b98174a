import type { ReactiveControllerHost } from "lit";

const REDRAW_MS = 15_000;

/** Keeps the elapsed times that an element shows up to date. It makes no request. */
export function redrawAsTimePasses(host: ReactiveControllerHost) {
  let timer: number | undefined;
  host.addController({
    hostConnected: () => (timer = window.setInterval(() => host.requestUpdate(), REDRAW_MS)),
    hostDisconnected: () => window.clearInterval(timer),
  });
}

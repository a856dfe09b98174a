/**
 * By the second click of a double click, another button may be under the pointer: Undo in place of Yes, say.
 * So buttons ignore a second click and a held Enter, unless they have the class `repeats`.
 */
const DOUBLE_TAP_MS = 500;
const DOUBLE_TAP_PX = 30;

export function ignoreDoubleClicks(page: HTMLElement) {
  let last: PointerEvent | undefined;
  let tappedTwice = false;

  const ignore = (event: Event) => {
    const button = event.composedPath().find((target) => target instanceof HTMLButtonElement);
    if (!button || button.classList.contains("repeats")) return;
    event.preventDefault();
    event.stopPropagation();
  };

  // Not every browser counts taps as it counts clicks.
  const recordTap = (event: PointerEvent) => {
    tappedTwice =
      event.pointerType === "touch" &&
      last?.pointerType === "touch" &&
      event.timeStamp - last.timeStamp < DOUBLE_TAP_MS &&
      Math.hypot(event.clientX - last.clientX, event.clientY - last.clientY) < DOUBLE_TAP_PX;
    last = event;
  };

  page.addEventListener("pointerdown", recordTap, true);
  // `detail` is the count of clicks, and 0 from a keyboard.
  page.addEventListener("click", (event) => event.detail > (tappedTwice ? 0 : 1) && ignore(event), true);
  page.addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && ignore(event), true);
}

/** A drag, or a run of arrow keys, as one draft. It is handed on once, when it ends, and only if it changed anything. */
import type { Bar, Day, Stretch } from "./api";
import { clamp, type Grip, halves, type Reshape, same, sameBar, shifted } from "./stretches";
import { MINUTE } from "./time";

const EDGE_PX = 8;
const STILL_PX = 4;
const REST_MS = 1500;
const STEPS: Record<string, number | undefined> = { ArrowLeft: -MINUTE, ArrowRight: MINUTE };

interface Lanes {
  day: Day;
  /** The time under a point of the screen, to the minute. */
  timeAt(x: number): number;
  reshape(reshape: Reshape): void;
  requestUpdate(): void;
}

interface Drag {
  activity: string;
  bar?: Bar;
  grip: Grip;
  x: number;
  grabbedAt: number;
}

export class Gestures {
  draft?: { bar?: Bar; to: Stretch };
  private drag?: Drag;
  private rest?: number;

  constructor(private readonly lanes: Lanes) {}

  /** With no bar, the drag draws a new stretch. */
  grab(event: PointerEvent, activity: string, bar?: Bar) {
    this.finish();
    const [target, x] = [event.target as HTMLElement, event.clientX];
    target.setPointerCapture(event.pointerId);
    const grip = bar ? this.gripAt(x, target.getBoundingClientRect(), bar) : "end";
    this.drag = { activity, bar, grip, x, grabbedAt: this.lanes.timeAt(x) };
  }

  move(event: PointerEvent) {
    if (this.drag && !event.buttons) this.cancel(); // it was released where no lane heard of it
    if (!this.drag) return;
    const { activity, bar, grip, x, grabbedAt } = this.drag;
    const { day } = this.lanes;
    const time = this.lanes.timeAt(event.clientX);
    const [start, end] = [Math.min, Math.max].map((pick) => clamp(pick(grabbedAt, time), day.start, day.until));
    const to = bar ? shifted(bar, grip, time - grabbedAt, day) : { activity, start, end };
    // A hand does not come back to the very pixel.
    this.show(Math.abs(event.clientX - x) < STILL_PX ? undefined : { bar, to });
  }

  /** Says whether the key meant anything. */
  press(event: KeyboardEvent, bar: Bar): boolean {
    const { key } = event;
    const moved = this.draft && sameBar(this.draft.bar, bar) ? this.draft.to : undefined;
    if (event.ctrlKey || event.metaKey || event.altKey) return key === "z" && this.cancel();
    if (key === "Escape") return this.cancel();
    const step = bar.kind === "denial" ? undefined : STEPS[key];
    if (step) {
      this.show({ bar, to: shifted(moved ?? bar, event.shiftKey ? "end" : "whole", step, this.lanes.day) });
      this.rest = window.setTimeout(() => this.finish(), REST_MS);
    } else if (key === "Enter" && moved) this.finish();
    else if (key === "Delete" || key === "Backspace") this.replace(event, bar, []);
    else if (key.toLowerCase() === "s" && bar.kind !== "denial") this.replace(event, bar, halves(moved ?? bar));
    else return false;
    return true;
  }

  /** The focus has left a bar. That ends a run of keys, but it is also how a drag begins. */
  leave() {
    if (!this.drag) this.finish();
  }

  finish() {
    const { bar, to } = this.draft ?? {};
    this.cancel();
    if (to && to.end > to.start && !same(to, bar)) this.lanes.reshape({ bar, into: [to] });
  }

  /** Says whether there was a draft. */
  cancel(): boolean {
    const had = !!this.draft;
    this.drag = undefined;
    if (had) this.show(undefined);
    return had;
  }

  /** A key that is held down does it once. */
  private replace(event: KeyboardEvent, bar: Bar, into: Stretch[]) {
    this.cancel();
    if (!event.repeat) this.lanes.reshape({ bar, into });
  }

  private show(draft: Gestures["draft"]) {
    window.clearTimeout(this.rest);
    this.draft = draft;
    this.lanes.requestUpdate();
  }

  /** Where a bar goes on into another day, it has no end to take hold of. */
  private gripAt(x: number, { left, right }: DOMRect, bar: Bar): Grip {
    if (right - left < 3 * EDGE_PX) return "whole";
    if (right - x < EDGE_PX && bar.end <= this.lanes.day.end) return "end";
    return x - left < EDGE_PX && bar.start >= this.lanes.day.start ? "start" : "whole";
  }
}

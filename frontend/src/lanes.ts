/** A lane for each activity, with the inputs' lanes beneath. It fires `pick` and `reshape`. */
import { css, html, LitElement, nothing, svg } from "lit";
import { property, query, state } from "lit/decorators.js";
import { classMap } from "lit/directives/class-map.js";
import { styleMap } from "lit/directives/style-map.js";
import type { Activity, Day, Hass, InputLane, Period, Stretch } from "./api";
import { type Bar, barsOf, halves } from "./corrections";
import { define } from "./page";
import { colorOf, common } from "./styles";
import { between, clock } from "./time";

export interface Reshape {
  bar?: Bar;
  into: Stretch[];
}

interface Drag {
  bar?: Bar;
  from: Stretch;
  grip: "start" | "end" | "whole";
  grabbedAt: number;
  x: number;
  to?: Stretch;
}

const MINUTE = 60;
const EDGE_PX = 8;
const STILL_PX = 4;
const TICK_PX = 64;

export const same = (one?: Stretch, other?: Stretch) =>
  !!one && one.activity === other?.activity && one.start === other.start && one.end === other.end;

class Lanes extends LitElement {
  @property({ attribute: false }) hass!: Hass;
  @property({ attribute: false }) day!: Day;
  @property({ attribute: false }) picked?: Stretch;
  @property({ type: Number }) zoom = 1;
  @state() private drag?: Drag;
  @query(".ruler") private ruler!: HTMLElement;
  @query(".scroller") private scroller!: HTMLElement;
  @state() private width = 0;
  private byKeyboard = false;
  private resizing = new ResizeObserver(() => (this.width = this.clientWidth));

  override connectedCallback() {
    super.connectedCallback();
    this.resizing.observe(this);
  }

  override disconnectedCallback() {
    super.disconnectedCallback();
    this.resizing.disconnect();
  }

  override updated(changed: Map<string, unknown>) {
    const picked = this.renderRoot.querySelector<HTMLElement>(".picked");
    if (this.byKeyboard && changed.has("day")) (picked ?? this.scroller).focus({ preventScroll: true });
    const zoomBefore = changed.get("zoom") as number | undefined;
    if (!zoomBefore) return;
    const half = this.scroller.clientWidth / 2;
    this.scroller.scrollLeft = ((this.scroller.scrollLeft + half) * this.zoom) / zoomBefore - half;
    picked?.scrollIntoView({ block: "nearest", inline: "center" });
  }

  override render() {
    const bars = barsOf(this.day);
    const hours = Math.round((this.day.end - this.day.start) / 3600);
    const every = [1, 2, 3, 6].find((some) => (some / hours) * (this.width - 120) * this.zoom > TICK_PX) ?? 12;
    const ticks = Array.from(
      { length: Math.ceil(hours / every) },
      (_, number) => this.day.start + number * every * 3600,
    );
    const grid = { "--zoom": String(this.zoom), "--tick": `${(100 * every) / hours}%` };
    return html`<div class="scroller" tabindex="0" role="group" aria-label="The day">
      <div class="grid" style=${styleMap(grid)}>
        <span class="name"></span>
        <div class="ruler quiet">
          ${ticks.map((time) => html`<span style=${styleMap({ left: this.left(time) })}>${clock(this.hass, time)}</span>`)}
        </div>
        ${this.day.activities.map((activity, number) =>
          this.renderActivity(
            activity,
            colorOf(number),
            bars.filter((bar) => bar.activity === activity.id),
          ),
        )}
        ${this.day.inputs.map((input, number) => this.renderInput(input, input.area !== this.day.inputs[number - 1]?.area))}
      </div>
    </div>`;
  }

  private renderActivity(activity: Activity, color: string, bars: Bar[]) {
    const pauses = bars
      .slice(1)
      .map((bar, before) => ({ start: bars[before].end, end: bar.start }))
      .filter(({ start, end }) => end > start && end - start <= activity.max_pause);
    const draft = this.drag?.to?.activity === activity.id ? this.drag.to : undefined;
    return html`<span class="name" title=${activity.name}>${activity.name}</span>
      <div
        class="lane"
        role="group"
        aria-label=${activity.name}
        style=${styleMap({ "--color": color })}
        @pointerdown=${(event: PointerEvent) => this.grab(event, activity.id)}
        @pointermove=${this.move}
        @pointerup=${this.drop}
        @pointercancel=${() => (this.drag = undefined)}
      >
        ${pauses.map((pause) => html`<i class="pause" title="Paused" style=${styleMap(this.place(pause))}></i>`)}
        ${bars.map((bar) => this.renderBar(bar, activity.name))}
        ${
          draft
            ? html`<i class="bar draft" style=${styleMap(this.place(draft))}><b>${between(this.hass, draft)}</b></i>`
            : nothing
        }
      </div>`;
  }

  private renderBar(bar: Bar, name: string) {
    const words = `${name}, ${between(this.hass, bar)}, ${bar.label ? "confirmed" : "a guess"}`;
    return html`<button
      class=${classMap({ bar: true, guess: !bar.label, picked: same(bar, this.picked) })}
      style=${styleMap(this.place(bar))}
      title=${words}
      aria-label=${words}
      @pointerdown=${(event: PointerEvent) => this.grab(event, bar.activity, bar)}
      @click=${() => this.tell("pick", bar)}
      @keydown=${(event: KeyboardEvent) => this.press(event, bar)}
    ></button>`;
  }

  private renderInput(input: InputLane, opensArea: boolean) {
    const { start, end } = this.day;
    const path = input.on.map(([from, to]) => `M${from - start} 0H${to - start}V1H${from - start}z`).join("");
    return html`${opensArea ? html`<b class="name area">${input.area || "No area"}</b><span></span>` : nothing}
      <span class="name quiet small" title=${input.name}>${input.name}</span>
      <svg viewBox="0 0 ${end - start} 1" preserveAspectRatio="none" aria-hidden="true">
        ${svg`<path d=${path}></path>`}
      </svg>`;
  }

  private left(time: number) {
    return `${(100 * (Math.max(time, this.day.start) - this.day.start)) / (this.day.end - this.day.start)}%`;
  }

  private place({ start, end }: Period) {
    return { left: this.left(start), width: `calc(${this.left(Math.min(end, this.day.end))} - ${this.left(start)})` };
  }

  /** To the minute. */
  private timeAt(x: number) {
    const { left, width } = this.ruler.getBoundingClientRect();
    return Math.round((this.day.start + ((x - left) / width) * (this.day.end - this.day.start)) / MINUTE) * MINUTE;
  }

  /** What is drawn or moved stays in the day, and in the past. */
  private within(time: number) {
    return Math.min(Math.max(time, this.day.start), this.day.until);
  }

  private tell(name: "pick" | "reshape", detail?: Bar | Reshape) {
    this.dispatchEvent(new CustomEvent(name, { detail }));
  }

  private grab(event: PointerEvent, activity: string, bar?: Bar) {
    if (event.button) return;
    event.stopPropagation();
    const target = event.currentTarget as HTMLElement;
    const { left, right } = target.getBoundingClientRect();
    const x = event.clientX;
    const grabbedAt = bar ? this.timeAt(x) : this.within(this.timeAt(x));
    const edge = right - left < 3 * EDGE_PX ? 0 : EDGE_PX;
    const grip = !bar || right - x < edge ? "end" : x - left < edge ? "start" : "whole";
    target.setPointerCapture(event.pointerId);
    this.byKeyboard = false;
    this.drag = { bar, from: bar ?? { activity, start: grabbedAt, end: grabbedAt }, grip, grabbedAt, x };
  }

  private move(event: PointerEvent) {
    const drag = this.drag;
    if (!drag || (!drag.to && Math.abs(event.clientX - drag.x) < STILL_PX)) return;
    const by = this.timeAt(event.clientX) - drag.grabbedAt;
    this.drag = { ...drag, to: this.shifted(drag.from, drag.grip, by) };
  }

  private drop() {
    const { bar, to } = this.drag ?? {};
    if (to && to.end > to.start) this.tell("reshape", { bar, into: [to] });
    else if (!bar) this.tell("pick");
    this.drag = undefined;
  }

  private press(event: KeyboardEvent, bar: Bar) {
    const by = { ArrowLeft: -MINUTE, ArrowRight: MINUTE }[event.key];
    if (event.ctrlKey || event.metaKey || !(by || ["Delete", "Backspace", "s", "S"].includes(event.key))) return;
    event.preventDefault();
    this.byKeyboard = true;
    const moved = this.shifted(bar, event.shiftKey ? "end" : "whole", by ?? 0);
    if (moved.end > moved.start)
      this.tell("reshape", { bar, into: by ? [moved] : event.key.toLowerCase() === "s" ? halves(bar) : [] });
  }

  private shifted({ activity, start, end }: Stretch, grip: Drag["grip"], by: number): Stretch {
    const edges = [grip === "end" ? start : this.within(start + by), grip === "start" ? end : this.within(end + by)];
    return { activity, start: Math.min(...edges), end: Math.max(...edges) };
  }

  static override styles = [
    common,
    css`
      .scroller {
        overflow-x: auto;
        direction: ltr;
      }
      .scroller:focus-visible {
        outline: 1px dotted var(--secondary-text-color);
      }
      .grid {
        --names: min(150px, 26vw);
        display: grid;
        grid-template-columns: var(--names) 1fr;
        align-items: stretch;
        width: calc(var(--names) + (100% - var(--names)) * var(--zoom));
        user-select: none;
      }
      .name {
        position: sticky;
        left: 0;
        z-index: 3;
        align-content: center;
        padding-right: 8px;
        overflow: hidden;
        text-overflow: ellipsis;
        white-space: nowrap;
        background: var(--card-background-color);
      }
      .area {
        padding-top: 10px;
        font-weight: 500;
      }
      .small,
      .ruler {
        font-size: 12px;
      }
      .ruler,
      .lane {
        position: relative;
        height: 22px;
      }
      .ruler span {
        position: absolute;
        padding-left: 3px;
        white-space: nowrap;
      }
      .lane,
      svg {
        background: linear-gradient(to right, var(--divider-color) 1px, transparent 0) 0 0 / var(--tick) 100%;
      }
      .lane {
        height: 36px;
        border-top: 1px solid var(--divider-color);
        cursor: crosshair;
      }
      .bar,
      .pause {
        position: absolute;
        top: 6px;
        height: 24px;
        min-width: 5px;
        min-height: 0;
        padding: 0;
        border: 1px solid var(--color);
        border-radius: 4px;
        background: var(--color);
        cursor: grab;
      }
      .guess {
        background: color-mix(in srgb, var(--color) 30%, var(--card-background-color));
      }
      .pause {
        top: 13px;
        height: 10px;
        min-width: 0;
        border: none;
        border-radius: 0;
        background: repeating-linear-gradient(135deg, var(--color) 0 2px, transparent 2px 4px);
      }
      /* A finger scrolls the day, unless it is on the stretch that was tapped. */
      .picked {
        z-index: 1;
        box-shadow: 0 0 0 2px var(--primary-text-color);
        touch-action: none;
      }
      .draft {
        z-index: 4;
        pointer-events: none;
      }
      .draft b {
        position: absolute;
        bottom: 100%;
        padding: 0 4px;
        font: 12px sans-serif;
        white-space: nowrap;
        background: var(--card-background-color);
      }
      svg {
        box-sizing: border-box;
        width: 100%;
        height: 19px;
        padding: 4px 0;
      }
      path {
        fill: var(--secondary-text-color);
        stroke: var(--secondary-text-color);
        stroke-width: 0.6px;
        vector-effect: non-scaling-stroke;
      }
    `,
  ];
}

define("meanwhile-lanes", Lanes);

/** The dashboard card: now and today. It shows only what the entities show, so it needs no administrator. */
import { css, html, LitElement, nothing } from "lit";
import { property, state } from "lit/decorators.js";
import { styleMap } from "lit/directives/style-map.js";
import type { Activity, Hass, Period } from "./api";
import "./now";
import { define } from "./page";
import { redrawAsTimePasses } from "./redraw";
import { clamp, placeIn } from "./stretches";
import { colorOf, common, hatching } from "./styles";
import { Subscription } from "./subscription";
import { between, duration, now } from "./time";

/** A stretch or a pause. `end` is null while it is under way. */
interface Row {
  activity: string;
  start: number;
  end: number | null;
}

interface Today extends Period {
  activities: Activity[];
  stretches: Row[];
  pauses: Row[];
}

const periodsOf = (rows: Row[], activity: string, today: Period): Period[] =>
  rows
    .filter((row) => row.activity === activity)
    .map(({ start, end }) => ({ start, end: end ?? clamp(now(), start, today.end) }));

class Card extends LitElement {
  @property({ attribute: false }) hass?: Hass;
  @state() private heading = "";
  /** Null for a user who may not read the timeline calendar. The card then shows Now alone. */
  @state() private today: Today | null = null;

  constructor() {
    super();
    new Subscription<{ today: Today | null }>(this, "meanwhile/subscribe_today", {
      onEvent: ({ today }) => (this.today = today),
    });
    redrawAsTimePasses(this);
  }

  setConfig(config: { title?: string }) {
    this.heading = config.title ?? "Meanwhile";
  }

  getCardSize() {
    return 5;
  }

  override render() {
    const { hass, today } = this;
    if (!hass) return nothing;
    return html`<ha-card>
      <h2>${this.heading}</h2>
      <meanwhile-now .hass=${hass}></meanwhile-now>
      ${
        today?.stretches.length
          ? html`<p class="quiet">Today</p>
              <div class="today">
                ${today.activities.map((activity, index) => this.renderLane(hass, today, activity, colorOf(index)))}
              </div>`
          : nothing
      }
    </ha-card>`;
  }

  private renderLane(hass: Hass, today: Today, { id, name }: Activity, color: string) {
    const [stretches, pauses] = [today.stretches, today.pauses].map((rows) => periodsOf(rows, id, today));
    if (!stretches.length) return nothing;
    const place = (period: Period) => styleMap(placeIn(today, period));
    return html`<span>${name}</span>
      <div class="lane" role="group" aria-label=${name} style=${styleMap({ "--color": color })}>
        ${pauses.map((period) => html`<i class="pause" style=${place(period)} title="Paused, ${between(hass, period)}"></i>`)}
        ${stretches.map((period) => html`<i style=${place(period)} title=${between(hass, period)}></i>`)}
      </div>
      <span class="quiet">${duration(stretches.reduce((sum, period) => sum + period.end - period.start, 0))}</span>`;
  }

  static override styles = [
    common,
    css`
      ha-card {
        margin: 0;
      }
      .today {
        display: grid;
        grid-template-columns: fit-content(35%) 1fr auto;
        align-items: center;
        gap: 6px 10px;
        overflow-wrap: anywhere;
      }
      .lane {
        position: relative;
        height: 14px;
        overflow: hidden;
        border-radius: 4px;
        background: var(--secondary-background-color);
      }
      i {
        position: absolute;
        height: 100%;
        min-width: 2px;
        background: var(--color);
      }
      .pause {
        top: 25%;
        height: 50%;
        min-width: 0;
        background: ${hatching};
      }
    `,
  ];
}

define("meanwhile-card", Card);
((window as { customCards?: object[] }).customCards ??= []).push({
  type: "meanwhile-card",
  name: "Meanwhile",
  description: "What is going on now, and today.",
  preview: true,
});

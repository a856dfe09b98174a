/** The dashboard card: now and today. It shows only what the entities show, so it needs no administrator. */
import { css, html, LitElement, nothing } from "lit";
import { property, state } from "lit/decorators.js";
import { styleMap } from "lit/directives/style-map.js";
import { type Activity, type EntityState, get, type Hass, type Period, type Stretch } from "./api";
import { onCalendarNews } from "./calendar-news";
import { ownEntities } from "./now";
import { define } from "./page";
import { placeIn } from "./stretches";
import { colorOf, common, hatching } from "./styles";
import { between, length } from "./time";

const REFRESH_MS = 180_000;

interface Today extends Period {
  activities: Activity[];
  stretches: Stretch[];
  pauses: Stretch[];
}

class Card extends LitElement {
  @property({ attribute: false }) hass?: Hass;
  @state() private heading = "";
  @state() private today?: Today;
  private calendar?: EntityState;
  private sensors: EntityState[] = [];
  private unsubscribe?: () => void;
  private fetching = false;
  private outdated = false;
  private timer?: number;

  setConfig(config: { title?: string }) {
    this.heading = config.title ?? "Meanwhile";
  }

  getCardSize() {
    return 5;
  }

  override connectedCallback() {
    super.connectedCallback();
    this.timer = window.setInterval(() => this.refresh(), REFRESH_MS);
    this.requestUpdate();
  }

  override disconnectedCallback() {
    super.disconnectedCallback();
    window.clearInterval(this.timer);
    this.follow(undefined);
  }

  /** Home Assistant replaces an entity's state object only when that entity changes. */
  override willUpdate() {
    if (!this.isConnected) return;
    const [[calendar], sensors] = [this.statesOf("calendar", "timeline"), this.statesOf("sensor", "activity")];
    if (calendar === this.calendar && sensors.every((one, at) => one === this.sensors[at])) return;
    if (calendar !== this.calendar) this.follow(calendar);
    this.sensors = sensors;
    void this.refresh();
  }

  /** A subscription does not outlive a reload or a lost connection, and both give a new state object. */
  private follow(calendar?: EntityState) {
    this.unsubscribe?.();
    this.calendar = calendar;
    this.unsubscribe = this.hass && calendar && onCalendarNews(this.hass, calendar.entity_id, () => this.refresh());
  }

  private statesOf(domain: string, key: string) {
    const hass = this.hass;
    return hass ? ownEntities(hass, domain, key).flatMap(({ entity_id }) => hass.states[entity_id] ?? []) : [];
  }

  /** One request at a time, and one more if anything changed during it. */
  private async refresh() {
    this.outdated = true;
    if (this.fetching) return;
    this.fetching = true;
    while (this.outdated) {
      this.outdated = false;
      this.today = await this.fetchToday();
    }
    this.fetching = false;
  }

  /** Somebody who may not read the calendar sees Now alone. Asking anyway could count as a failed login. */
  private async fetchToday() {
    if (!this.hass || !this.calendar) return undefined;
    return get<Today>(this.hass, "today").catch(() => undefined);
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
                ${today.activities.map((activity, number) => this.renderLane(hass, today, activity, colorOf(number)))}
              </div>`
          : nothing
      }
    </ha-card>`;
  }

  private renderLane(hass: Hass, today: Today, { id, name }: Activity, color: string) {
    const [stretches, pauses] = [today.stretches, today.pauses].map((all) => all.filter((one) => one.activity === id));
    if (!stretches.length) return nothing;
    const place = (one: Period) => styleMap(placeIn(today, one));
    return html`<span>${name}</span>
      <div class="lane" role="group" aria-label=${name} style=${styleMap({ "--color": color })}>
        ${pauses.map((one) => html`<i class="pause" style=${place(one)} title="Paused, ${between(hass, one)}"></i>`)}
        ${stretches.map((one) => html`<i style=${place(one)} title=${between(hass, one)}></i>`)}
      </div>
      <span class="quiet">${length(stretches.reduce((sum, one) => sum + one.end - one.start, 0))}</span>`;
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

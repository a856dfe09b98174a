/** The dashboard card: now and today. It shows only what the entities show, so it needs no administrator. */
import { css, html, LitElement, nothing } from "lit";
import { property, state } from "lit/decorators.js";
import { styleMap } from "lit/directives/style-map.js";
import { type Hass, request, type Stretch } from "./api";
import { ownEntities } from "./now";
import { define } from "./page";
import { colorOf, common } from "./styles";
import { atClock, between, length, now, seconds } from "./time";

const FRESH_FOR = 300;

interface CalendarEvent {
  summary: string;
  start: { dateTime: string };
  end: { dateTime: string };
}

class Card extends LitElement {
  @property({ attribute: false }) hass?: Hass;
  @state() private heading = "";
  @state() private today: Stretch[] = [];
  private fetchedAt = 0;
  private midnight = 0;

  setConfig(config: { title?: string }) {
    this.heading = config.title ?? "Meanwhile";
  }

  getCardSize() {
    return 5;
  }

  override willUpdate() {
    if (this.hass && now() - this.fetchedAt > FRESH_FOR) void this.fetchToday(this.hass);
  }

  private async fetchToday(hass: Hass) {
    const [calendar] = ownEntities(hass, "calendar", "timeline");
    if (!calendar) return;
    this.fetchedAt = now();
    this.midnight = atClock(hass, "00:00", now());
    const [start, end] = [this.midnight, now() + 1].map((time) => new Date(time * 1000).toISOString());
    // Somebody who may not read the calendar still sees what is going on now.
    const answer = await request(hass, `/api/calendars/${calendar.entity_id}?start=${start}&end=${end}`).catch(
      () => null,
    );
    this.today = ((await answer?.json()) ?? []).map((event: CalendarEvent) => ({
      activity: event.summary,
      start: Math.max(seconds(event.start.dateTime), this.midnight),
      end: seconds(event.end.dateTime),
    }));
  }

  override render() {
    const hass = this.hass;
    if (!hass) return nothing;
    const names = [...new Set(this.today.map((stretch) => stretch.activity))].sort();
    return html`<ha-card>
      <h2>${this.heading}</h2>
      <meanwhile-now .hass=${hass}></meanwhile-now>
      ${
        names.length
          ? html`<p class="quiet">Today</p>
              <div class="today">${names.map((name, number) => this.renderLane(hass, name, colorOf(number)))}</div>`
          : nothing
      }
    </ha-card>`;
  }

  private renderLane(hass: Hass, name: string, background: string) {
    const own = this.today.filter((stretch) => stretch.activity === name);
    const share = (span: number) => `${span / 864}%`;
    return html`<span>${name}</span>
      <div class="lane">
        ${own.map((one) => {
          const place = { background, left: share(one.start - this.midnight), width: share(one.end - one.start) };
          return html`<i style=${styleMap(place)} title=${between(hass, one)}></i>`;
        })}
      </div>
      <span class="quiet">${length(own.reduce((sum, one) => sum + one.end - one.start, 0))}</span>`;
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

/** What is active and what is paused, from the entities alone. */
import { css, html, LitElement } from "lit";
import { property } from "lit/decorators.js";
import type { EntityState, Hass } from "./api";
import { define } from "./page";
import { redrawAsTimePasses } from "./redraw";
import { common } from "./styles";
import { duration, now, seconds } from "./time";

const activitySensors = (hass: Hass) =>
  Object.values(hass.entities).filter(
    ({ platform, translation_key, entity_id }) =>
      platform === "meanwhile" && translation_key === "activity" && entity_id.startsWith("sensor."),
  );

class Now extends LitElement {
  @property({ attribute: false }) hass!: Hass;

  constructor() {
    super();
    redrawAsTimePasses(this);
  }

  override render() {
    const all = activitySensors(this.hass).flatMap((entity) => {
      const state = this.hass.states[entity.entity_id];
      return state ? [{ name: entity.name ?? state.attributes.friendly_name, state }] : [];
    });
    const ongoing = all.filter(({ state }) => state.state === "active" || state.state === "paused");
    if (!ongoing.length) {
      const running = all.some(({ state }) => state.state === "idle");
      return html`<p class="quiet">${running ? "Nothing is going on." : "Meanwhile is not recognising just now."}</p>`;
    }
    return html`<ul>
      ${ongoing.map(
        ({ name, state }) =>
          html`<li class=${state.state}>
            <ha-icon icon=${state.state === "active" ? "mdi:play-circle" : "mdi:pause-circle"}></ha-icon>
            <div><b>${name}</b><br /><span class="quiet">${describe(state)}</span></div>
          </li>`,
      )}
    </ul>`;
  }

  static override styles = [
    common,
    css`
      li {
        display: flex;
        align-items: center;
        gap: 12px;
        padding: 6px 0;
        overflow-wrap: anywhere;
      }
      b {
        font-weight: 500;
      }
      ha-icon {
        --mdc-icon-size: 32px;
        color: var(--primary-color);
      }
      .paused ha-icon {
        color: var(--warning-color);
      }
    `,
  ];
}

function describe({ state, attributes, last_changed }: EntityState): string {
  const elapsed = duration(now() - seconds(attributes.started ?? last_changed));
  const text =
    state === "active"
      ? `Active, ${elapsed} so far`
      : `Paused for ${duration(now() - seconds(last_changed))}, ${elapsed} since it started`;
  return attributes.area ? `${text} · ${attributes.area}` : text;
}

define("meanwhile-now", Now);

/** What is active and what is paused, from the entities alone. */
import { css, html, LitElement } from "lit";
import { property } from "lit/decorators.js";
import type { EntityState, Hass } from "./api";
import { define } from "./page";
import { common } from "./styles";
import { length, now, seconds } from "./time";

export const ownEntities = (hass: Hass, domain: string, key: string) =>
  Object.values(hass.entities).filter(
    (entity) =>
      entity.platform === "meanwhile" && entity.translation_key === key && entity.entity_id.startsWith(`${domain}.`),
  );

class Now extends LitElement {
  @property({ attribute: false }) hass!: Hass;
  private timer?: number;

  override connectedCallback() {
    super.connectedCallback();
    this.timer = window.setInterval(() => this.requestUpdate(), 15_000);
  }

  override disconnectedCallback() {
    super.disconnectedCallback();
    window.clearInterval(this.timer);
  }

  override render() {
    const all = ownEntities(this.hass, "sensor", "activity").flatMap((entity) => {
      const state = this.hass.states[entity.entity_id];
      return state ? [{ name: entity.name ?? state.attributes.friendly_name, state }] : [];
    });
    const going = all.filter(({ state }) => state.state === "active" || state.state === "paused");
    if (!going.length) {
      const knows = all.some(({ state }) => state.state === "idle");
      return html`<p class="quiet">${knows ? "Nothing is going on." : "Meanwhile is not recognising just now."}</p>`;
    }
    return html`<ul>
      ${going.map(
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
  const lasted = length(now() - seconds(attributes.started ?? last_changed));
  const how =
    state === "active"
      ? `Active, ${lasted} so far`
      : `Paused for ${length(now() - seconds(last_changed))}, ${lasted} since it started`;
  return attributes.area ? `${how} · ${attributes.area}` : how;
}

define("meanwhile-now", Now);

/** The sidebar panel. Each page has an address of its own, so that the back button works. */
import { css, html, LitElement } from "lit";
import { property } from "lit/decorators.js";
import type { Hass } from "./api";
import "./day/day-page";
import "./model";
import "./now";
import { define } from "./page";
import "./questions";
import { common } from "./styles";

const PAGES = {
  Now: (hass: Hass) => html`<ha-card><meanwhile-now .hass=${hass}></meanwhile-now></ha-card>`,
  Day: (hass: Hass) => html`<meanwhile-day .hass=${hass}></meanwhile-day>`,
  Questions: (hass: Hass) => html`<meanwhile-questions .hass=${hass}></meanwhile-questions>`,
  Model: (hass: Hass) => html`<meanwhile-model .hass=${hass}></meanwhile-model>`,
};

class Panel extends LitElement {
  @property({ attribute: false }) hass!: Hass;
  @property({ type: Boolean }) narrow = false;
  @property({ attribute: false }) route = { prefix: "/meanwhile", path: "" };

  override render() {
    const names = Object.keys(PAGES) as (keyof typeof PAGES)[];
    const path = (name: string) => `/${name.toLowerCase()}`;
    const open = names.find((name) => path(name) === this.route.path) ?? "Now";
    return html`<header>
        <ha-menu-button .hass=${this.hass} .narrow=${this.narrow}></ha-menu-button>
        <h1 ?hidden=${this.narrow}>Meanwhile</h1>
        <nav>
          ${names.map(
            (name) =>
              html`<a href=${this.route.prefix + path(name)} aria-current=${name === open ? "page" : "false"}
                >${name}</a
              >`,
          )}
        </nav>
      </header>
      <main class=${open}>${PAGES[open](this.hass)}</main>`;
  }

  static override styles = [
    common,
    css`
      header,
      nav,
      a {
        display: flex;
        align-items: center;
        height: var(--header-height, 56px);
        box-sizing: border-box;
      }
      header {
        position: sticky;
        top: 0;
        z-index: 6;
        padding: 0 4px;
        border-bottom: var(--app-header-border-bottom, 1px solid var(--divider-color));
        background: var(--app-header-background-color);
        color: var(--app-header-text-color);
      }
      h1 {
        margin: 0 24px 0 12px;
        font-size: 20px;
        font-weight: 400;
      }
      a {
        padding: 0 14px;
        border-block: 2px solid transparent;
        color: inherit;
        text-decoration: none;
      }
      a[aria-current="page"] {
        border-bottom-color: currentColor;
        font-weight: 500;
      }
      main {
        max-width: 760px;
        margin: auto;
        padding: 12px;
      }
      main.Day {
        max-width: none;
      }
    `,
  ];
}

define("meanwhile-panel", Panel);

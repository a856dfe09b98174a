/** The inputs that mattered to the model in a stretch. */
import { css, html, nothing } from "lit";
import { property, state } from "lit/decorators.js";
import { styleMap } from "lit/directives/style-map.js";
import { command, type Stretch } from "../api";
import { define, Page } from "../page";
import { same } from "../stretches";
import { common } from "../styles";

interface Explanation {
  inputs: { name: string; area: string; weight: number }[];
  sure_sign: boolean;
  known: boolean;
}

const DEBOUNCE_MS = 300;

class Why extends Page {
  @property({ attribute: false, hasChanged: (value, old) => !same(value as Stretch, old as Stretch) })
  stretch!: Stretch;
  @state() private explanation?: Explanation;
  private timer?: number;

  override willUpdate(changed: Map<string, unknown>) {
    if (!changed.has("stretch")) return;
    const stretch = this.stretch;
    const { activity, start, end } = stretch;
    const load = async () => {
      const explanation = await command<Explanation>(this.hass, "why", { activity, start, end });
      if (same(stretch, this.stretch)) this.explanation = explanation;
    };
    this.explanation = undefined;
    window.clearTimeout(this.timer);
    this.timer = window.setTimeout(() => void this.attempt(load), DEBOUNCE_MS);
  }

  override render() {
    return html`${this.renderProblem()}${this.explanation?.sure_sign ? html`<p>A sure sign showed it.</p>` : nothing}
    ${this.renderInputs()}`;
  }

  private renderInputs() {
    if (!this.explanation) return html`<p class="quiet">Asking the model why…</p>`;
    if (!this.explanation.known)
      return html`<p class="quiet">This activity has not been learned yet. Give it a few examples.</p>`;
    if (!this.explanation.inputs.length) return html`<p class="quiet">No input had a say in it.</p>`;
    return html`<p class="quiet">Why: how much each input adds to the probability, or takes from it</p>
      <ul>
        ${this.explanation.inputs.map(({ name, area, weight }) => {
          const percent = Math.round(100 * Math.abs(weight));
          return html`<li title=${area}>
            <span>${name}</span>
            <i class=${weight < 0 ? "against" : ""} style=${styleMap({ width: `${percent}%` })}></i>
            <span class="quiet">${weight < 0 ? "−" : "+"}${percent}</span>
          </li>`;
        })}
      </ul>`;
  }

  static override styles = [
    common,
    css`
      li {
        display: grid;
        grid-template-columns: minmax(0, 200px) minmax(60px, 240px) auto;
        align-items: center;
        gap: 8px;
      }
      i {
        height: 10px;
        border-radius: 5px;
        background: var(--primary-color);
      }
      .against {
        background: var(--error-color);
      }
    `,
  ];
}

define("meanwhile-why", Why);

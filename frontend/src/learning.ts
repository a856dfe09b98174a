/** The Model page's card about learning: what was learned, from how much and what that changed, the switch and Reset. */
import { css, html, noChange, nothing } from "lit";
import { state } from "lit/decorators.js";
import { live } from "lit/directives/live.js";
import { command } from "./api";
import { define, Page } from "./page";
import { common, definitions } from "./styles";
import { subscribeToChanges } from "./subscription";
import { clock, duration, MINUTE, weekday } from "./time";
import { counted, listed } from "./words";

interface Lesson {
  name: string;
  /** Whether the model underneath does not know the activity at all. */
  new: boolean;
  examples: number;
  denials: number;
  reviewed_days: number;
  /** From 0 to 1: how much of what the reviewed days taught is in use. */
  trust: number;
  f1_before: number | null;
  f1_after: number | null;
  /** In seconds a day. */
  added_s: number;
  removed_s: number;
  inputs: string[];
}

export interface Learning {
  enabled: boolean;
  busy: boolean;
  /** Whether another model, or other inputs, wait for the learning to finish. */
  switching: boolean;
  failure: string | null;
  set_aside: number;
  time: number | null;
  days: number;
  activities: Lesson[];
}

const LOW_TRUST = 0.5;

function describeSources({ examples, denials, reviewed_days }: Lesson): string {
  const days = Math.round(10 * reviewed_days) / 10;
  const sources = [
    examples ? counted(examples, "example") : "",
    denials ? `${counted(denials, "time")} that it did not happen` : "",
    days ? counted(days, "reviewed day") : "",
  ].filter(Boolean);
  return sources.length ? `From ${listed(sources)}.` : "";
}

function describeChange(lesson: Lesson): string {
  const [added, removed] = [lesson.added_s, lesson.removed_s].map((seconds) => seconds >= MINUTE && duration(seconds));
  const inputs = lesson.inputs.length ? `, going mostly by ${listed(lesson.inputs)}` : "";
  if (lesson.new) return `Now shows for ${duration(lesson.added_s)} a day${inputs}.`;
  if (added && removed) return `Shows ${added} a day more in places, and ${removed} less in others${inputs}.`;
  if (added || removed) return `Shows ${added ? `${added} a day more` : `${removed} a day less`}${inputs}.`;
  return "Changed by under a minute a day.";
}

function describeCheck({ f1_before, f1_after, trust, reviewed_days }: Lesson): string {
  return [
    f1_before === null || f1_after === null ? "" : `Score: ${Math.round(f1_before)} → ${Math.round(f1_after)}.`,
    reviewed_days && trust < LOW_TRUST ? "Little of what those days taught held up, so little of it is used." : "",
  ].join(" ");
}

const mostChangedFirst = (a: Lesson, b: Lesson) => b.added_s + b.removed_s - a.added_s - a.removed_s;

class LearningCard extends Page {
  @state() private learning?: Learning;
  @state() private changing = false;

  constructor() {
    super();
    subscribeToChanges(this, (topics) => {
      if (topics.some((topic) => topic !== "timeline")) this.read().catch(() => undefined);
    });
  }

  override connectedCallback() {
    super.connectedCallback();
    this.read().catch(() => undefined); // the page around it shows the same error
  }

  private async read() {
    this.learning = await command<Learning>(this.hass, "learning");
  }

  private async change(name: string, fields: object) {
    if (this.changing) return;
    this.changing = true;
    await this.attempt(async () => {
      await command(this.hass, name, fields);
      await this.read();
    });
    this.changing = false;
  }

  private describeState({ enabled, busy, switching, time, days, set_aside }: Learning): string {
    if (!enabled) return "Learning is off, so your labels change nothing that is recognised. They are kept.";
    if (switching) return "Learning your labels for the new model or inputs… Until then, all runs as it did.";
    if (busy) return "Learning from your labels…";
    if (time === null)
      return `Nothing has been learned ${set_aside ? "since the reset" : "yet"}. Correct a stretch on the Day page or answer a question, and it is learned by itself.`;
    return `Up to date. Learned ${weekday(this.hass, time)} at ${clock(this.hass, time)}, on ${counted(days, "day")} of history.`;
  }

  override render() {
    const learning = this.learning;
    if (!learning) return nothing;
    const { enabled, failure, activities } = learning;
    return html`${this.renderProblem()}
      <ha-card>
        <label class="row">
          <h2 class="grow">Learn from my labels</h2>
          <input
            type="checkbox"
            role="switch"
            .checked=${this.changing ? noChange : live(enabled)}
            ?disabled=${this.changing}
            @change=${() => this.change("switch_learning", { enabled: !enabled })}
          />
        </label>
        ${
          enabled && failure && !learning.busy
            ? html`<p role="alert">Learning failed: ${failure}. Recognition goes on, and it is tried again.</p>`
            : html`<p class="quiet" role="status">${this.describeState(learning)}</p>`
        }
        <dl>
          ${[...activities].sort(mostChangedFirst).map(
            (lesson) =>
              html`<dt>${lesson.name}</dt>
                <dd>
                  ${describeChange(lesson)}
                  <div class="quiet">${describeSources(lesson)} ${describeCheck(lesson)}</div>
                </dd>`,
          )}
        </dl>
        ${activities.some(({ f1_after }) => f1_after !== null) ? html`<p class="quiet">A score is out of 100, on reviewed time that was held out to test the learning.</p>` : nothing}
        ${enabled ? this.renderReset(learning) : nothing}
      </ha-card>`;
  }

  private renderReset({ time, set_aside }: Learning) {
    const button = (text: string, undo: boolean) =>
      html`<button ?disabled=${this.changing} @click=${() => this.change("reset_learning", { undo })}>${text}</button>`;
    return html`${
      time === null
        ? nothing
        : html`<p class="row">
            <span class="quiet grow">A reset forgets this. Your labels stay, and only later ones teach.</span>
            ${button("Reset", false)}
          </p>`
    }
    ${
      set_aside
        ? html`<p class="row">
            <span class="quiet grow">Set aside by the reset: ${counted(set_aside, "label")}.</span>
            ${button("Learn from all labels again", true)}
          </p>`
        : nothing
    }`;
  }

  static override styles = [
    common,
    definitions,
    css`
      label {
        cursor: pointer;
      }
      h2 {
        margin: 0;
      }
      p.row {
        margin: 12px 0 0;
      }
      span.grow {
        flex-basis: 12em;
      }
      input {
        appearance: none;
        width: 44px;
        min-height: 26px;
        margin: 0;
        padding: 0;
        border: none;
        border-radius: 13px;
        background: radial-gradient(circle, #fff 9px, transparent 10px) left / 26px no-repeat var(--disabled-color);
        cursor: inherit;
      }
      input:checked {
        background-color: var(--primary-color);
        background-position: right;
      }
    `,
  ];
}

define("meanwhile-learning", LearningCard);

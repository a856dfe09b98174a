/** The Model page: what was learned, the model's scores, what to label next, changing the model, and the exports. */
import { css, html, nothing } from "lit";
import { query, state } from "lit/decorators.js";
import { command, Conflict } from "./api";
import { download, EXPORTS, uploadModel } from "./files";
import "./learning";
import type { Learning } from "./learning";
import { define } from "./page";
import { ReplayPage } from "./replay-page";
import { common, definitions } from "./styles";
import { counted, listed } from "./words";

interface Score {
  stretches: number;
  found: number;
  false_starts: number;
  delay_s: number | null;
  /** The percentage of the labelled time that is accepted guesses. */
  accepted: number | null;
}

interface ActivityReport {
  name: string;
  known: boolean;
  labels: number;
  needs_labels: boolean;
  score: Score | null;
}

interface Report {
  model: "starter" | "trained";
  earlier: "starter" | "trained" | null;
  running: string;
  reviewed_days: number;
  scored_days: number;
  activities: ActivityReport[];
}

const ENOUGH_DAYS = 3;
const MAX_MODEL_BYTES = 12 * 2 ** 20;

function describeScore(score: Score): string {
  const falseStarts = score.false_starts ? counted(score.false_starts, "false start") : "no false start";
  if (!score.stretches) return `It did not happen, and had ${falseStarts}.`;
  const delay = score.delay_s === null ? "" : ` It usually noticed within ${Math.max(Math.round(score.delay_s), 1)} s.`;
  return `Found ${score.found} of ${score.stretches}, missed ${score.stretches - score.found}, ${falseStarts}.${delay}`;
}

/** A model agrees with its own guesses, so accepted guesses inflate its score. */
function caveat(score: Score): string {
  if (!score.accepted) return "";
  const share = score.accepted < 1 ? "Under 1" : Math.round(score.accepted);
  return `${share}% of the labelled time is guesses that you accepted.`;
}

function basisOf(report: Report, hasScores: boolean): string {
  if (report.scored_days) return `On ${counted(report.scored_days, "reviewed day")} that it has not learned from:`;
  if (hasScores) return "On days that were held out while it was trained:";
  return report.reviewed_days
    ? "All that you teach is learned on top of this model. It is not measured here on days that it has learned from."
    : "All that you teach is learned on top of this model.";
}

function nextSteps(report: Report): string[] {
  const unknown = report.activities.filter(({ known }) => !known).map(({ name }) => name);
  return [
    ...(unknown.length ? [`Not learned yet: ${listed(unknown)}. Mark a few examples on the Day page.`] : []),
    `Correct what is wrong on the Day page, and answer the questions. ${nextReviews(report)}`,
  ];
}

function nextReviews(report: Report): string {
  const missing = Math.ceil(ENOUGH_DAYS - report.reviewed_days - 0.1);
  if (missing > 0) return `Whole days teach most: review ${missing === ENOUGH_DAYS ? missing : `${missing} more`}.`;
  const scarce = report.activities.filter((activity) => activity.needs_labels).sort((a, b) => a.labels - b.labels);
  const names = scarce.slice(0, 3).map(({ name, labels }) => `${name} (${counted(labels, "label")})`);
  return names.length ? `Review days that had ${listed(names)}.` : "Review days that went wrong.";
}

class ModelPage extends ReplayPage {
  @state() private report?: Report;
  @state() private status = "";
  @state() private changing = false;
  @query("input") private fileInput!: HTMLInputElement;

  protected override async read() {
    this.report = await command<Report>(this.hass, "report");
  }

  private upload() {
    const file = this.fileInput.files?.[0];
    if (!file) return;
    return this.changeModel(async () => {
      if (file.size > MAX_MODEL_BYTES) throw new Error("the model is larger than the limit of 12 MiB");
      const missing = await uploadModel(this.hass, file);
      return `The model is ${await this.describeSwitch()}${missing.length ? `, without ${missing.join(", ")}` : ""}.`;
    });
  }

  private rollBack({ running }: Report) {
    return this.changeModel(async () => {
      try {
        await command(this.hass, "roll_back", { running });
      } catch (error) {
        if (!(error instanceof Conflict)) throw error;
        await this.load();
        throw new Error("the model was changed elsewhere, so nothing was rolled back. This is the one that runs now");
      }
      return `The earlier model is ${await this.describeSwitch()}.`;
    });
  }

  private async describeSwitch() {
    const { switching } = await command<Learning>(this.hass, "learning");
    return switching ? "installed, and takes over once your labels are learned" : "running";
  }

  /** The buttons stay disabled until the new report arrives, because their text is about the previous model. */
  private async changeModel(work: () => Promise<string>) {
    if (this.changing) return;
    [this.changing, this.status] = [true, "Changing the model…"];
    if (await this.attempt(async () => (this.status = await work()))) await this.attempt(() => this.load());
    else this.status = "";
    [this.changing, this.fileInput.value] = [false, ""];
  }

  override render() {
    const report = this.report;
    return html`${this.renderProblem()}
      <meanwhile-learning .hass=${this.hass}></meanwhile-learning>
      <ha-card
        >${report ? this.renderScores(report) : html`<p class="quiet">Measuring on your reviewed days…</p>`}</ha-card
      >
      ${
        report
          ? html`<ha-card
              ><h2>Make it better</h2>
              ${nextSteps(report).map((step) => html`<p>${step}</p>`)}</ha-card
            >`
          : nothing
      }
      <ha-card>
        <h2>Optional: train on a desktop</h2>
        <p>
          With many reviewed days, training the whole model improves the timeline. The manual says how to get this
          command. It installs the new model if that is better.
        </p>
        <code>meanwhile retrain --url ${location.origin}</code>
        <p class="row">
          <button ?disabled=${this.changing} @click=${() => this.fileInput.click()}>Upload a model</button>
          <input type="file" accept=".meanwhile" hidden @change=${this.upload} />
          ${
            report?.earlier
              ? html`<button ?disabled=${this.changing} @click=${() => this.rollBack(report)}>
                  Roll back to the ${report.earlier === "starter" ? "ready-made" : "other trained"} model
                </button>`
              : nothing
          }
          <span role="status">${this.status}</span>
        </p>
      </ha-card>
      <ha-card>
        <h2>Export</h2>
        <p>To train with no connection, put all four in one folder. They are a record of your household's life.</p>
        <code>meanwhile train --config settings.yaml --out home.meanwhile</code>
        <p class="row">
          ${EXPORTS.map((name) => html`<button @click=${() => this.attempt(() => download(this.hass, name))}>${name}</button>`)}
        </p>
      </ha-card>`;
  }

  private renderScores(report: Report) {
    const scored = report.activities.flatMap(({ name, score }) => (score ? [{ name, score }] : []));
    return html`<h2>${report.model === "starter" ? "The ready-made model" : "Your own model"}</h2>
      <p class="quiet">${basisOf(report, scored.length > 0)}</p>
      <dl>
        ${scored.map(
          ({ name, score }) =>
            html`<dt>${name}</dt>
              <dd>${describeScore(score)} <span class="quiet">${caveat(score)}</span></dd>`,
        )}
      </dl>`;
  }

  static override styles = [
    common,
    definitions,
    css`
      code {
        display: block;
        padding: 8px 12px;
        border-radius: 8px;
        background: var(--secondary-background-color);
        overflow-wrap: anywhere;
        user-select: all;
      }
    `,
  ];
}

define("meanwhile-model", ModelPage);

/** The Model page: the model's scores, what to label next, changing the model, and the exports. */
import { css, html, nothing } from "lit";
import { query, state } from "lit/decorators.js";
import { command, Conflict } from "./api";
import { download, EXPORTS, uploadModel } from "./files";
import { define } from "./page";
import { ReplayPage } from "./replay-page";
import { common } from "./styles";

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
const counted = (count: number, thing: string) => `${count} ${thing}${count === 1 ? "" : "s"}`;

function describeScore({ known, score }: ActivityReport): string {
  if (!score) return known ? "Not measured yet." : "Not learned yet.";
  const falseStarts = score.false_starts ? counted(score.false_starts, "false start") : "no false start";
  if (!score.stretches) return `It did not happen, and had ${falseStarts}.`;
  const delay = score.delay_s === null ? "" : ` It usually noticed within ${Math.max(Math.round(score.delay_s), 1)} s.`;
  return `Found ${score.found} of ${score.stretches}, missed ${score.stretches - score.found}, ${falseStarts}.${delay}`;
}

/** A model agrees with its own guesses, so accepted guesses inflate its score. */
function caveat({ score }: ActivityReport): string {
  if (!score?.accepted) return "";
  const share = score.accepted < 1 ? "Under 1" : Math.round(score.accepted);
  return `${share}% of the labelled time is guesses that you accepted.`;
}

function nextStep(report: Report): string {
  const missing = Math.ceil(ENOUGH_DAYS - report.reviewed_days - 0.1);
  if (missing > 0)
    return `Review ${counted(missing, "more day")} on the Day page. ${ENOUGH_DAYS} are enough to begin with.`;
  const scarce = report.activities.filter((activity) => activity.needs_labels).sort((a, b) => a.labels - b.labels);
  const names = scarce.slice(0, 3).map(({ name, labels }) => `${name} (${counted(labels, "label")})`);
  return names.length
    ? `Review days that had ${names.join(", ")}.`
    : "Answer the questions, and review days that went wrong.";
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
      return `The model is running${missing.length ? `, without ${missing.join(", ")}` : ""}.`;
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
      return "The earlier model is running.";
    });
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
      <ha-card
        >${report ? this.renderScores(report) : html`<p class="quiet">Measuring on your reviewed days…</p>`}</ha-card
      >
      <ha-card>
        <h2>Make it better</h2>
        ${report ? html`<p>${nextStep(report)}</p>` : nothing}
        <p>
          Then run this on a desktop, where the manual says how to get the command. It installs the new model if that is
          better.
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
    const basis = report.scored_days
      ? `On ${counted(report.scored_days, "reviewed day")} that it has not learned from:`
      : report.model === "trained"
        ? "On days that were held out while it was trained:"
        : "Review a day to see how it does in your home.";
    return html`<h2>${report.model === "starter" ? "The ready-made model" : "Your own model"}</h2>
      <p class="quiet">${basis}</p>
      <dl>
        ${report.activities.map(
          (activity) =>
            html`<dt>${activity.name}</dt>
              <dd>${describeScore(activity)} <span class="quiet">${caveat(activity)}</span></dd>`,
        )}
      </dl>`;
  }

  static override styles = [
    common,
    css`
      dl {
        display: grid;
        grid-template-columns: fit-content(35%) 1fr;
        gap: 6px 16px;
        margin: 0;
        overflow-wrap: anywhere;
      }
      dt {
        font-weight: 500;
      }
      dd {
        margin: 0;
      }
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

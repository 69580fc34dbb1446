import { batch, computed, signal } from "@preact/signals";
import { faultOf } from "../engine/client.ts";
import type { AnswersFile, ExerciseSet, Score } from "../engine/messages.ts";
import { engine } from "../store/engine.ts";
import { fileOf } from "./answers.ts";
import { isBlank, same } from "./control.ts";
import { type Attempt, type Keeper, problemOf, type Saved } from "./keeper.ts";

function drawSeed(): string {
  return String(crypto.getRandomValues(new Uint32Array(1))[0]);
}

/** One student's way through a set. Every change goes to the keeper. */
export class Progress {
  readonly saved;
  /** What the keeper could not keep. */
  readonly loss = signal<string | undefined>(undefined);
  /** Counts the times that all the work was replaced. */
  readonly starts = signal(0);
  /** How many rounds of marking again are under way. */
  readonly #marking = signal(0);
  /** How many searches for faulty exercises are under way. */
  #checking = 0;
  /** The places of the exercises that cannot be posed, and so have no score. */
  #faulty: number[] = [];
  /** The engine's last total, and the scores that it is of, as JSON. */
  readonly #total = signal<{ of?: string; score: number | null }>({ score: null });
  /** The set's score, if it has one. */
  readonly score = computed(() => (this.#marking.value > 0 ? null : this.#total.value.score));
  /** Whether the seed is given, and not the student's to change. */
  readonly assigned: boolean;
  readonly #written: ExerciseSet;
  readonly #keeper: Keeper;
  /** As text, so that the set is made anew only when a draw changes. */
  readonly #draws = computed(() => this.saved.value.attempts.map(({ draw }) => draw).join());
  readonly #posed = computed((): ExerciseSet => {
    const draws = this.#draws.value.split(",").map(Number);
    const items = this.#written.items.map((item, i) => ({ ...item, draw: draws[i] || item.draw }));
    return { ...this.#written, items };
  });

  constructor(set: ExerciseSet, keeper: Keeper, seed?: string) {
    this.#written = set;
    this.#keeper = keeper;
    this.assigned = seed !== undefined;
    const saved = this.#load(seed ?? drawSeed());
    this.saved = signal<Saved>({ ...saved, seed: seed ?? saved.seed });
    this.#markAgain();
    this.#findFaulty();
    // A drawn seed is kept at once, or a reload would give another variant; and a course hears of a launch.
    this.change({});
  }

  /** The set as it is posed to this student. */
  get set(): ExerciseSet {
    return this.#posed.value;
  }

  /** Takes up answers given in another tab, so that neither overwrites the other's. */
  watch(signal: AbortSignal): void {
    this.#keeper.watch?.(() => {
      const { at, seed } = this.saved.peek();
      this.saved.value = { ...this.#load(seed), at };
      this.#addUp();
    }, signal);
  }

  change(change: Partial<Saved>): void {
    this.saved.value = { ...this.saved.peek(), ...change };
    this.#save();
  }

  attempt(index: number, change: Attempt): void {
    const { attempts } = this.saved.peek();
    const next = { ...attempts[index], ...change };
    if ("score" in change) next.problem = this.#problem(index);
    if (same(next.draft, next.submitted)) next.draft = undefined;
    this.change({ attempts: attempts.with(index, next) });
  }

  /** The file to hand in, or to carry on from elsewhere. */
  file(): AnswersFile {
    return fileOf(this.set, this.saved.value);
  }

  /** No work, and other variants. */
  afresh(): Saved {
    const attempts = this.saved.peek().attempts.map(({ draw }) => ({ draw }));
    return { student: "", seed: drawSeed(), at: 0, attempts };
  }

  /** The work of an answers file. It throws if that is for variants which this student cannot have. */
  resuming({ student, seed, attempts }: Omit<Saved, "at">): Saved {
    const own = this.saved.peek();
    if (!this.assigned) return { student, seed, at: own.at, attempts };
    if (seed !== own.seed && this.set.items.some(({ rename, alternatives }) => rename || alternatives))
      throw new Error("these answers are to other variants of the exercises than the course gives you");
    return { ...own, attempts: attempts.map(({ draw: _, ...attempt }) => attempt) };
  }

  /** Whether there is an answer here that other work does not have. */
  wouldLose(next: Saved): boolean {
    return this.saved.peek().attempts.some(({ submitted, draft }, i) => {
      const other = next.attempts[i];
      const written = draft && (!isBlank(draft) || draft.queries?.length) ? draft : undefined;
      const kept = !written || same(written, other?.draft) || same(written, other?.submitted);
      return !kept || (submitted && !same(submitted, other?.submitted));
    });
  }

  replace(next: Saved): void {
    batch(() => {
      this.saved.value = next;
      this.starts.value++;
      this.#markAgain();
      this.#findFaulty();
      this.change({});
    });
  }

  /** A new mark waits for its total, which is one short call, so that a course gets both in one report. */
  async #save(): Promise<void> {
    const settled = () => this.#marking.peek() === 0 && this.#checking === 0;
    if (settled() && !this.#isAddedUp()) await this.#addUp();
    const score = settled() && this.#isAddedUp() ? this.score.peek() : null;
    this.loss.value = this.#keeper.save(this.saved.peek(), score);
    if (!this.#isAddedUp() && !settled()) this.#addUp();
  }

  #scores(): Score[] {
    return this.saved.peek().attempts.map(({ score }, i) => ({
      score: score ?? 0,
      unjudged: score === null || this.#faulty.includes(i),
    }));
  }

  #isAddedUp(): boolean {
    return this.#total.peek().of === JSON.stringify(this.#scores());
  }

  /** If the engine fails there is no total, and the next change asks again. */
  async #addUp(): Promise<void> {
    const scores = this.#scores();
    const of = JSON.stringify(scores);
    const total = await engine.call("total", { scores }).catch(() => undefined);
    if (of === JSON.stringify(this.#scores())) this.#total.value = total ? { of, ...total } : { score: null };
  }

  /** Poses each exercise that has no score yet. No total is reported until it is known that none is faulty. */
  async #findFaulty(): Promise<void> {
    const { set } = this;
    const { attempts, seed } = this.saved.peek();
    const faulty: number[] = [];
    this.#checking++;
    for (const [index, { score }] of attempts.entries()) {
      if (score !== undefined) continue;
      await engine.call("pose", { set, index, seed }).catch((error: unknown) => {
        if (faultOf(error).kind !== "internal") faulty.push(index);
      });
    }
    if (set === this.set && seed === this.saved.peek().seed) this.#faulty = faulty;
    this.#checking--;
    this.#save();
  }

  #problem(index: number): string | undefined {
    const exercise = this.#written.items[index];
    return exercise && problemOf(exercise);
  }

  /** Drops each score that was given for another problem, and marks its answer again. */
  async #markAgain(): Promise<void> {
    const { attempts, seed } = this.saved.peek();
    const stale = attempts.map(
      ({ submitted, problem }, i) => (submitted || problem) && problem !== this.#problem(i),
    );
    if (!stale.some(Boolean)) return;
    const unscored = attempts.map((was, i) =>
      stale[i] ? { ...was, score: undefined, problem: undefined } : was,
    );
    this.saved.value = { ...this.saved.peek(), attempts: unscored };
    this.#marking.value++;
    const { set } = this;
    for (const [index, { submitted: answer }] of attempts.entries()) {
      if (!stale[index] || !answer) continue;
      // An exercise that cannot be marked says why on its own page.
      const mark = await engine.call("grade", { set, index, seed, answer }).catch(() => undefined);
      const now = this.saved.peek();
      if (mark && now.seed === seed && same(answer, now.attempts[index]?.submitted))
        this.attempt(index, { score: mark.unjudged ? null : mark.score });
    }
    this.#marking.value--;
    this.change({});
  }

  #load(otherSeed: string): Saved {
    const { student = "", seed = otherSeed, at = 0, attempts } = this.#keeper.load() ?? {};
    const { items } = this.#written;
    return { student, seed, at: items[at] ? at : 0, attempts: items.map((_, i) => attempts?.[i] ?? {}) };
  }
}

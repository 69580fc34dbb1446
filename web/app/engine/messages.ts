// Generated from core/engine/page, where each field is described. Do not edit:
// run `go test ./core/engine/page -run TypeScript -update`.

export interface Operations {
  ask: { request: AskRequest; response: AskResponse };
  catalog: { request: Record<string, never>; response: CatalogResponse };
  compare: { request: ContrastRequest; response: ContrastResponse };
  dispute: { request: DisputeRequest; response: DisputeResponse };
  draw: { request: DrawRequest; response: DrawResponse };
  explore: { request: ExploreRequest; response: ExploreResponse };
  export: { request: ExportRequest; response: ExportResponse };
  exports: { request: ExportsRequest; response: ExportsResponse };
  file: { request: FileRequest; response: FileResponse };
  form: { request: RecogniseRequest; response: RecogniseResponse };
  forms: { request: ModelRequest; response: FormsResponse };
  grade: { request: GradeRequest; response: Mark };
  import: { request: ImportRequest; response: ImportResponse };
  learn: { request: LearnAndViewRequest; response: LearnResponse };
  learnerFor: { request: ModelRequest; response: LearnerResponse };
  match: { request: MatchRequest; response: MatchResponse };
  name: { request: NameRequest; response: NameResponse };
  open: { request: OpenRequest; response: OpenResponse };
  pose: { request: PoseRequest; response: Posed };
  read: { request: ReadRequest; response: ReadResponse };
  reading: { request: ReadRequest; response: ReadingResponse };
  remove: { request: RemoveRequest; response: FileResponse };
  rename: { request: RenameRequest; response: RenameResponse };
  run: { request: RunRequest; response: RunResponse };
  set: { request: SetRequest; response: ExerciseSet };
  share: { request: ShareRequest; response: ShareResponse };
  step: { request: StepRequest; response: StepResponse };
  steps: { request: StepsRequest; response: StepsResponse };
  suit: { request: LearnRequest; response: SuitResponse };
  test: { request: TestRequest; response: TestResponse };
  total: { request: TotalRequest; response: TotalResponse };
  trial: { request: LearnRequest; response: TrialResponse };
  upgradeDraft: { request: Draft; response: Draft };
  upgradeSet: { request: ExerciseSet; response: ExerciseSet };
  vet: { request: VetRequest; response: ExerciseReview };
  view: { request: ViewRequest; response: View };
}

export interface Agreement {
  agrees: boolean;
  text: string;
}

export interface Answer {
  query: Query;
  text?: string;
  yes: boolean;
}

export interface AnswerEntry {
  id?: string;
  title?: string;
  draw?: number;
  format?: string;
  text: string;
  counter?: string;
  queries?: ExerciseQuery[];
  draft?: ExerciseAnswer;
}

export type AnswerForm = "automaton" | "expression" | "recursive" | "categorial" | "grammar";

export interface AnswersFile {
  version: number;
  set?: string;
  title?: string;
  student: string;
  seed: string;
  answers: AnswerEntry[];
}

export interface AskRequest {
  set: ExerciseSet;
  index: number;
  seed?: string;
  queries: ExerciseQuery[];
}

export interface AskResponse {
  replies: Reply[];
}

export type Asks = "merge" | "unifier" | "cells";

export interface CallFrame {
  called: string;
  resume: string;
  handOver?: boolean;
}

export interface Candidate {
  model: string;
  witness?: Witness;
  statement?: string;
  learner?: string;
  marked?: Place[];
}

export interface CatalogResponse {
  learners: Learner[];
  reader: SampleOption[];
  targets: TypedFormat[];
  builtins: Choice[];
  present: number;
  linkVersion: number;
  exerciseVersion: number;
}

export interface Change {
  input: string;
  output: string;
  rule?: string;
  exception?: boolean;
  read: number;
}

export interface Choice {
  name: string;
  title: string;
  description?: string;
}

export interface Clash {
  name: string;
  shown: string;
  known?: string;
}

export interface ContrastRequest {
  first: string;
  second: string;
}

export interface ContrastResponse {
  onlyFirst: Excess;
  onlySecond: Excess;
}

export interface Dispute {
  text: string;
  answers: string[];
  outputs: string[];
}

export interface DisputeRequest {
  models: string[];
}

export interface DisputeResponse {
  disputes: Dispute[];
}

export interface Doubt {
  reason: string;
  question?: string;
  memorised?: boolean;
}

export interface Draft {
  state: LinkState;
  model?: string;
  version: number;
}

export interface DrawOptions {
  labels?: Labels;
  full?: boolean;
  stacked?: boolean;
  hide?: number;
}

export interface DrawRequest {
  source: Source;
  edit?: Edit;
}

export interface DrawResponse {
  text: string;
  parts: Part[];
  made?: string;
}

export type EdgeKind = "word" | "call" | "handover";

export interface Edit {
  kind: string;
  state?: string;
  to?: string;
  text?: string;
}

export interface Excess {
  witness?: string;
  exact: boolean;
  upTo: number;
  shortest?: boolean;
  beyond?: string;
  output?: string;
}

export interface Exercise {
  version?: number;
  id?: string;
  kind: Kind;
  title: string;
  lesson?: string;
  prompt: string;
  hints?: string[];
  target?: Source;
  hypothesis?: Source;
  sample?: string;
  counter?: string;
  step?: number;
  limits?: Limits;
  learner?: string;
  settings?: Record<string, string>;
  alternatives?: Problem[];
  rename?: boolean;
  draw?: number;
  aside?: ExerciseAside;
}

export interface ExerciseAnswer {
  format?: string;
  text: string;
  counter?: string;
  queries?: ExerciseQuery[];
}

export interface ExerciseAside {
  problems?: Problem[];
  limits?: Limits;
  learner?: string;
  settings?: Record<string, Record<string, string>>;
}

export interface ExerciseQuery {
  format?: string;
  text: string;
}

export interface ExerciseReview {
  solvable: Solvability;
  reason: string;
  solution?: ExerciseAnswer;
  variants: Vetting[];
}

export interface ExerciseSet {
  version: number;
  kind: string;
  id?: string;
  title: string;
  items: Exercise[];
  former?: string;
}

export interface ExploreRequest {
  model: string;
  state: string;
  turn?: number;
  draw?: DrawOptions;
}

export interface ExploreResponse {
  found: boolean;
  near: Neighbourhood;
  dot: string;
  table: Transitions;
  first: number;
}

export interface ExportRequest {
  format: string;
  sample?: LearnRequest;
  model?: string;
  draw?: DrawOptions;
  svg?: string;
}

export interface ExportResponse {
  text: string;
  dot?: string;
}

export interface ExportsRequest {
  model: string;
}

export interface ExportsResponse {
  formats: Choice[];
}

export interface Fault {
  kind: FaultKind;
  message: string;
  source?: string;
  line?: number;
  column?: number;
  readings?: Reading[];
  places?: Place[];
  question?: Question;
  pick?: Recommendation;
  sample?: SampleSummary;
}

export type FaultKind = "input" | "negative" | "budget" | "cancelled" | "question" | "internal";

export interface Figure {
  title: string;
  groups?: Group[];
  nodes?: FigureNode[];
  edges?: FigureEdge[];
  rules?: Rule[];
  stacked?: boolean;
  downward?: boolean;
  frames?: boolean;
  folded?: boolean;
  traffic?: Traffic;
  note?: string;
}

export interface FigureEdge {
  id: string;
  kind: EdgeKind;
  from: string;
  to: string;
  label: string;
  symbols?: string[];
  calls?: string;
  shares?: Share[];
  traffic?: number;
}

export interface FigureNode {
  id: string;
  group?: string;
  state: number;
  label: string;
  under?: string;
  name: string;
  shortest: string;
  start?: boolean;
  final?: boolean;
  here?: boolean;
}

export interface FileRequest {
  examples: string;
  counterExamples?: string;
  reader?: Record<string, string>;
  learner: string;
  text: string;
  model: string;
  positive: boolean;
  output?: string;
}

export interface FileResponse {
  examples: string;
  counterExamples: string;
}

export interface Finding {
  text: string;
  accepted: boolean;
  report?: RunReport;
}

export interface Form {
  title: string;
  source?: Source;
  refusal?: string;
}

export interface FormsResponse {
  forms: Form[];
}

export interface GradeRequest {
  set: ExerciseSet;
  index: number;
  seed?: string;
  answer: ExerciseAnswer;
}

export interface Group {
  id: string;
  label: string;
}

export interface ImportRequest {
  name: string;
  data: string;
  reader?: Record<string, string>;
}

export interface ImportResponse {
  state: LinkState;
}

export type Kind = "build" | "teach" | "refute" | "predict" | "discover";

export type Labels = "category" | "shortest";

export interface Large {
  title: string;
  states: number;
  transitions: number;
}

export interface LearnAndViewRequest {
  examples: string;
  counterExamples?: string;
  learner: string;
  settings?: Record<string, string>;
  reader?: Record<string, string>;
  teacher?: Teacher;
  draw?: DrawOptions;
  shown?: string;
}

export interface LearnRequest {
  examples: string;
  counterExamples?: string;
  learner: string;
  settings?: Record<string, string>;
  reader?: Record<string, string>;
  teacher?: Teacher;
  draw?: DrawOptions;
}

export interface LearnResponse {
  sample: SampleSummary;
  candidates: Candidate[];
  total: number;
  complete: boolean;
  notes: string[];
  stats: Property[];
  view: View;
  pick?: Recommendation;
  doubt?: Doubt;
  heldOut?: string;
  overruled?: Overruled[];
  offer?: string;
  question?: Question;
}

export interface Learner {
  id: string;
  title: string;
  summary: string;
  group: string;
  paper: string;
  needs: LearnerInput;
  options?: Option[];
}

export interface LearnerInput {
  examples?: boolean;
  counterExamples?: boolean;
  structures?: boolean;
  pairs?: boolean;
  membership?: boolean;
  equivalence?: boolean;
  any?: boolean;
}

export interface LearnerResponse {
  learner: string;
}

export interface Limits {
  form?: AnswerForm;
  deterministic?: boolean;
  states?: number;
  rigid?: boolean;
  k?: number;
  examples?: number;
  symbols?: number;
  queries?: number;
}

export interface LinkState {
  examples?: string;
  counterExamples?: string;
  tests?: string;
  learner?: string;
  settings?: Record<string, string>;
  reader?: Record<string, string>;
  view?: Record<string, string>;
  names?: Name[];
  source?: Source;
  aside?: Source;
  teacher?: Teacher;
  step?: number;
  exercise?: ExerciseSet;
  candidate?: number;
  interim?: boolean;
  entry?: string;
}

export interface Mark {
  score: number;
  summary: string;
  unjudged?: boolean;
  findings: Finding[];
  notes: string[];
  reach?: string;
  error?: TextError;
  model?: string;
}

export interface MatchRequest {
  set: ExerciseSet;
  text: string;
}

export interface MatchResponse {
  entries: AnswerEntry[];
  from: number[];
  strays: AnswerEntry[];
  student: string;
  seed: string;
}

export interface Merge {
  state: string;
  with: string;
  edge?: boolean;
}

export interface ModelRequest {
  model: string;
}

export interface Name {
  name: string;
  uses: string[];
}

export interface NameRequest {
  model: string;
  names: Name[];
}

export interface NameResponse {
  model: string;
  clashes?: Clash[];
}

export interface NamedClass {
  name: string;
  members: string;
}

export interface Neighbourhood {
  figure: Figure | null;
  omitted: number;
}

export interface OpenRequest {
  fragment: string;
}

export interface OpenResponse {
  state: LinkState;
  model?: string;
  sample?: SampleSummary;
  view?: View;
}

export interface Option {
  name: string;
  label: string;
  help: string;
  type: OptionType;
  default?: string;
  choices?: string[];
  min?: number;
  max?: number;
}

export type OptionType = "number" | "switch" | "choice" | "share" | "text";

export interface Overruled {
  source: string;
  line: number;
  text: string;
  positive: boolean;
}

export interface Part {
  state: string;
  to?: string;
  labels?: string;
  start?: boolean;
  final?: boolean;
}

export interface Place {
  source: string;
  line: number;
}

export interface PoseRequest {
  set: ExerciseSet;
  index: number;
  seed?: string;
}

export interface Posed {
  kind: Kind;
  title: string;
  lesson?: string;
  prompt: string;
  hints: string[];
  alphabet: string[];
  limits: string[];
  formats?: string[];
  hypothesis?: Source;
  needs?: LearnerInput;
  puzzle?: Puzzle;
  queries?: number;
}

export interface Problem {
  prompt: string;
  hints?: string[];
  target?: Source;
  hypothesis?: Source;
  sample?: string;
  counter?: string;
  step?: number;
}

export interface Progress {
  text: string;
  done: number;
  best?: LearnResponse;
  stands?: SampleSummary;
}

export interface Property {
  key: string;
  value: string;
}

export interface Puzzle {
  asks: Asks;
  question: string;
  sample?: string;
  counter?: string;
  model?: string;
  lights?: StepLight[];
  trees?: StepTree[];
  table?: StepTable;
  choices?: string[];
}

export interface Query {
  kind: string;
  word: string[];
  hypothesis?: string;
}

export interface Question {
  query: Query;
  text: string;
  fewest?: number;
  most?: number;
  unbounded?: boolean;
  objection?: string;
}

export interface ReadRequest {
  source: Source;
  reader?: Record<string, string>;
}

export interface ReadResponse {
  model: string;
}

export interface Reading {
  meaning: string;
  option: string;
  value: string;
}

export interface ReadingResponse {
  asRead?: string;
  plus?: string;
  other?: Reading;
}

export interface RecogniseRequest {
  source: Source;
  symbols: string[];
}

export interface RecogniseResponse {
  format: string;
}

export interface Recommendation {
  learner: string;
  settings?: Record<string, string>;
  reader?: Record<string, string>;
  why: string;
}

export interface RemoveRequest {
  run: LearnRequest;
  places: Place[];
}

export interface RenameRequest {
  model: string;
  names: Name[];
  from: string;
  to: string;
}

export interface RenameResponse {
  names: Name[];
}

export interface Reply {
  text: string;
  accepted: boolean;
  right?: boolean;
}

export interface RewriteRule {
  line: Span[];
  covers: number;
}

export interface Rewriting {
  rules: RewriteRule[];
  classes: NamedClass[];
  exceptions: string[];
}

export interface Row {
  head: string;
  items: string[];
}

export interface Rule {
  left: string;
  rights: string[];
}

export interface RunReading {
  number: number;
  tree?: TreeNode[];
  steps?: RunStep[];
  omitted?: number;
}

export interface RunReport {
  symbols: string[];
  accepted: boolean;
  output?: string;
  changes?: Change[];
  reason?: string;
  stop?: number;
  pieces?: TreeNode[][];
  surprise?: Surprise;
  total?: string;
  listed?: number;
  readings?: RunReading[];
}

export interface RunRequest {
  model: string;
  text: string;
  reader?: Record<string, string>;
  known?: SampleTexts;
  line: number;
  parse?: number;
  draw?: DrawOptions;
}

export interface RunResponse {
  report?: RunReport;
  undecided?: boolean;
  guess?: boolean;
}

export interface RunStep {
  text: string;
  read: number;
  name?: string;
  label?: string;
  state?: string;
  edge?: string;
  node: number;
  open?: number;
  call?: CallFrame;
}

export interface SampleOption {
  name: string;
  help: string;
  choices: string[];
}

export interface SampleSummary {
  symbols: string[];
  outputs?: string[];
  positive: number;
  negative: number;
  apart?: number;
  structures: number;
  presented?: boolean;
}

export interface SampleTexts {
  examples: string;
  counterExamples?: string;
  reader?: Record<string, string>;
}

export interface Score {
  score?: number;
  unjudged?: boolean;
}

export interface SetRequest {
  text: string;
}

export interface Share {
  symbol?: string;
  weight: string;
}

export interface ShareRequest {
  state: LinkState;
  model?: string;
}

export interface ShareResponse {
  fragment: string;
}

export type Solvability = "yes" | "no" | "unknown";

export interface Source {
  format: string;
  text: string;
}

export interface Span {
  text: string;
  role: string;
}

export interface StateRow {
  name: string;
  start?: boolean;
  final?: boolean;
  ending?: string;
  cells: Target[][];
}

export interface Statement {
  form: string;
  lines: Span[][];
  copy: string;
}

export interface StepLight {
  state: string;
  to?: string;
  calls?: boolean;
  tone: Tone;
}

export interface StepRequest {
  run: LearnRequest;
  of?: string;
  by?: string;
  index: number;
  latest?: boolean;
}

export interface StepResponse {
  model?: string;
  facts: Property[];
  table?: StepTable;
  rules?: StepRules;
  lights?: StepLight[];
  trees?: StepTree[];
  question?: Question;
}

export interface StepRule {
  text: string;
  schema: string;
  status: string;
  test?: string;
}

export interface StepRules {
  shown: StepRule[];
  omitted?: boolean;
}

export interface StepSummary {
  reason: string;
  examples: number;
  agreement?: Agreement;
  unification?: Unification;
  changed?: boolean;
}

export interface StepTable {
  rowsAre: string;
  columnsAre: string;
  columns: string[];
  rows: TableRow[];
  moreRows?: number;
  moreColumns?: number;
  newColumns?: number;
}

export interface StepTree {
  caption: string;
  nodes: TreeNode[];
  lit?: number[];
}

export interface StepsRequest {
  run: LearnRequest;
  of?: string;
  by?: string;
  judge?: boolean;
}

export interface StepsResponse {
  steps: StepSummary[];
  more?: boolean;
  interruption?: Fault;
}

export interface SuitResponse {
  unsuited: Record<string, string>;
  trials: Recommendation[];
}

export interface Surprise {
  bits: number;
  each: number[];
  worst: number;
  reason: string;
}

export interface TableRow {
  label: string;
  cells: string[];
  class?: string;
  new?: boolean;
}

export interface Target {
  to: string;
  output?: string;
}

export interface Teacher {
  target?: Source;
  present?: number;
  symbols?: string;
  answers?: Answer[];
}

export interface TestRequest {
  model: string;
  text: string;
  reader?: Record<string, string>;
  known?: SampleTexts;
}

export interface TestResponse {
  verdicts: Verdict[];
}

export interface TextError {
  source?: string;
  line?: number;
  column?: number;
  message: string;
  readings?: Reading[];
}

export type Tone = "focus" | "trail" | "refused";

export interface TotalRequest {
  scores: Score[];
}

export interface TotalResponse {
  score: number | null;
}

export interface Traffic {
  hide: number;
  stops: number[];
  hiddenEdges: number;
  hiddenStates: number;
}

export interface Traits {
  lexicon?: boolean;
  rules?: boolean;
  lattice?: boolean;
  words?: boolean;
  outputs?: boolean;
  probabilities?: boolean;
}

export interface Transitions {
  columns: string[];
  rows: StateRow[];
  cut?: boolean;
}

export interface TreeNode {
  parent: number;
  label: string;
  rule?: string;
  leaf?: boolean;
  from: number;
  to: number;
}

export interface TrialResponse {
  model: string;
  figure?: Figure;
  dot?: string;
  large?: Large;
  cut?: boolean;
}

export interface TypedFormat {
  name: string;
  title: string;
  syntax: string;
  starter: string;
  drawable?: boolean;
}

export interface Unification {
  word?: string;
  categories: string[];
  merges?: Merge[];
}

export interface Verdict {
  line: number;
  symbols: string[];
  structure?: boolean;
  expected?: string;
  expectedOutput?: string;
  undecided?: boolean;
  accepted: boolean;
  guess?: boolean;
  surprise?: Surprise;
  output?: string;
}

export interface VetRequest {
  exercise: Exercise;
}

export interface Vetting {
  solvable: Solvability;
  reason: string;
  solution?: ExerciseAnswer;
}

export interface View {
  kind: string;
  traits: Traits;
  statement?: Statement;
  fresh: string[];
  figure?: Figure;
  dot?: string;
  large?: Large;
  text?: string;
  extension: string;
  rows: Row[];
  rewriting?: Rewriting;
  categories?: string[];
  sentences: string[];
  moreSentences: boolean;
  properties: Property[];
  missing?: Record<string, string>;
}

export interface ViewRequest {
  model: string;
  draw?: DrawOptions;
  known?: SampleTexts;
}

export interface Witness {
  text: string;
  accepted: boolean;
  output?: string;
  instead?: string;
}

// What the page and the worker tell each other. src/browser/protocol.rs explains the fields.

export type Action = string | { level: number };

export interface Given {
  path: string;
  file: File;
}

export type PageEvent =
  | { type: "input"; input: Record<string, unknown> }
  | { type: "files"; files: Given[] }
  | { type: "link"; text: string }
  | { type: "action"; action: Action };

export interface Dialog {
  title: string;
  paragraphs: string[];
  link: string | null;
  progress: number | null;
  choices: [string, Action][];
}

type Size = [number, number];
type Box = [number, number, number, number];

export interface Reply {
  level: string;
  tick: number;
  hash: string;
  isPaused: boolean;
  place: Box;
  scene: Size;
  panels: Size;
  damage: Box;
  cursor: string;
  hasMouse: boolean;
  hasUnexportedWork: boolean;
  picksFiles: boolean;
  copied: string | null;
  dialog: Dialog | null;
}

export interface Verdict {
  hash: string;
  ticks: number;
  milliseconds: number;
  passed: boolean;
}

export type ToWorker =
  | { type: "frame"; size: Size; density: number; events: PageEvent[] }
  | { type: "replay"; files: Given[]; path: string };

export type FromWorker =
  | { type: "frame"; reply: Reply; scene: ArrayBuffer; panels: ArrayBuffer }
  | { type: "download"; name: string; bytes: ArrayBuffer }
  | { type: "progress"; task: string; share: number | undefined }
  | { type: "say"; text: string }
  | { type: "verdict"; verdict: Verdict }
  | { type: "crash"; cause: string };

import type { Command } from './command';
import type { Scene } from './scene';

/** `gesture` is a step within a drag, which ends in `commit` or `cancel`. */
export type ChangeCause = 'command' | 'gesture' | 'commit' | 'cancel' | 'undo' | 'redo' | 'load' | 'amend';

export interface SceneChange {
  scene: Scene;
  previous: Scene;
  cause: ChangeCause;
}

/** Many updates that undo as one. Once it has ended, by whoever's doing, its methods do nothing. */
export interface Gesture {
  /** Applies a command to the current scene. Without one, records that physics alone did something. */
  update(command?: Command): void;
  commit(): void;
  cancel(): void;
}

interface State {
  scene: Scene;
  revision: number;
}

interface Step extends State {
  label: string;
}

const STEP_LIMIT = 200;

/** The current scene, with undo and redo. The window, the command line and the tests all drive this. */
export class History {
  private state: State;
  private revisions = 0;
  private past: Step[] = [];
  private future: Step[] = [];
  private open?: Gesture;
  private readonly captures = new Set<(scene: Scene) => Scene>();
  private readonly listeners = new Set<(change: SceneChange) => void>();

  constructor(scene: Scene) {
    this.state = { scene, revision: 0 };
  }

  get scene(): Scene {
    return this.state.scene;
  }

  /** Names the user's edits so far: undo brings an earlier revision back, and amending keeps it. */
  get revision(): number {
    return this.state.revision;
  }

  get undoLabel(): string | undefined {
    return this.past.at(-1)?.label;
  }

  get redoLabel(): string | undefined {
    return this.future.at(-1)?.label;
  }

  get gesture(): Gesture | undefined {
    return this.open;
  }

  onChange(listener: (change: SceneChange) => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  /** `capture` puts running state, such as cloth positions, into the scene before it is kept or saved. */
  onCapture(capture: (scene: Scene) => Scene): () => void {
    this.captures.add(capture);
    return () => this.captures.delete(capture);
  }

  /** The scene with all running state in it. */
  capture(): Scene {
    this.amend((scene) => [...this.captures].reduce((next, capture) => capture(next), scene));
    return this.scene;
  }

  /** Stores a result, such as a settled drape. It is no step, and leaves a saved document saved. */
  amend(change: (scene: Scene) => Scene): void {
    const scene = change(this.scene);
    if (scene !== this.scene) this.move({ scene, revision: this.revision }, 'amend');
  }

  /** A command that throws, or changes nothing, leaves scene and history as they were. */
  execute(command: Command): void {
    this.open?.commit();
    const scene = command.apply(this.capture());
    if (scene === this.scene) return;
    this.record({ ...this.state, label: command.label });
    this.move({ scene, revision: ++this.revisions }, 'command');
  }

  begin(label: string): Gesture {
    this.open?.commit();
    this.capture();
    const before = this.state;
    const end = (): boolean => {
      if (this.open !== gesture) return false;
      this.open = undefined;
      return this.revision !== before.revision;
    };
    const gesture: Gesture = {
      update: (command) => {
        if (this.open !== gesture) return;
        const scene = command?.apply(this.scene) ?? this.scene;
        if (!command || scene !== this.scene) this.move({ scene, revision: ++this.revisions }, 'gesture');
      },
      commit: () => {
        if (!end()) return;
        this.record({ ...before, label });
        this.move(this.state, 'commit');
      },
      cancel: () => {
        if (end()) this.move(before, 'cancel');
      },
    };
    return (this.open = gesture);
  }

  undo(): void {
    this.travel(this.past, this.future, 'undo');
  }

  redo(): void {
    this.travel(this.future, this.past, 'redo');
  }

  /** Starts again from another document. */
  load(scene: Scene): void {
    this.open = undefined;
    this.past = [];
    this.future = [];
    this.move({ scene, revision: ++this.revisions }, 'load');
  }

  private travel(from: Step[], to: Step[], cause: ChangeCause): void {
    if (this.open) return this.open.cancel();
    const step = from.pop();
    if (!step) return;
    to.push({ scene: this.capture(), revision: this.revision, label: step.label });
    this.move(step, cause);
  }

  private record(step: Step): void {
    if (this.past.push(step) > STEP_LIMIT) this.past.shift();
    this.future.length = 0;
  }

  private move(state: State, cause: ChangeCause): void {
    const previous = this.scene;
    this.state = state;
    for (const listener of [...this.listeners]) listener({ scene: state.scene, previous, cause });
  }
}

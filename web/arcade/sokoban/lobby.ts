import type { Api, SokobanCollection, SokobanGame, SokobanLevel } from 'gridcade/client';
import type { Arcade, View } from '../cabinet.js';
import { h } from '../dom.js';
import { changeSetting, settings } from '../settings.js';
import { saveFile } from '../shell/save-file.js';
import { Slot } from '../shell/slot.js';
import { SLOW_CALL } from '../shell/timeouts.js';
import { button } from '../shell/widgets.js';
import { perTab } from '../storage.js';
import { Importer, rejections } from './importing.js';
import { levelCard } from './level-card.js';
import { type Choice, gameOf, itemsOf, leaderboardLink, playLevel, unfinishedGames } from './levels.js';
import { Outbox } from './outbox.js';
import { LevelList } from './level-list.js';
import { counted } from '../shell/counted.js';
import { levelName } from './words.js';

const FIRST_COLLECTION = 'starter';
const COLLECTION_KEY = 'gridcade.sokoban.collection';
const LEVELS_PER_PAGE = 12;

interface Opened {
  readonly collection: SokobanCollection;
  readonly levelList: LevelList;
  page: number;
}

/** The level picker. */
export class Lobby implements View {
  readonly element: HTMLElement;
  private readonly api: Api;
  private readonly importer: Importer;
  private readonly closing = new AbortController();
  private readonly chooser = h('select', { ariaLabel: 'Collection' });
  private readonly ranked = h('input', { type: 'checkbox', checked: settings.sokobanRanked });
  private readonly overview = h('div');
  private readonly cards = new Slot();
  private readonly earlier = h('button', { onclick: () => this.turnPage(-1) }, 'Previous');
  private readonly later = h('button', { onclick: () => this.turnPage(1) }, 'Next');
  private readonly pageNumber = h('span', { role: 'status' });
  private readonly pager = h(
    'nav',
    { ariaLabel: 'Pages', hidden: true },
    this.earlier,
    this.pageNumber,
    this.later,
  );
  private collections: SokobanCollection[] = [];
  private unfinished: SokobanGame[] = [];
  private opened: Opened | undefined;
  private isStarting = false;

  constructor(private readonly arcade: Arcade) {
    this.api = arcade.gridcade.api;
    this.chooser.onchange = () => this.show(() => this.open(this.chooser.value));
    this.ranked.onchange = () => {
      changeSetting('sokobanRanked', this.ranked.checked);
      this.turnPage(0);
    };
    this.importer = new Importer(arcade, (id) => this.load(id), this.closing.signal);
    const bar = h('div', { className: 'sokoban-bar' }, this.chooser, this.importer.chooser);
    this.element = h(
      'div',
      { className: 'sokoban-lobby' },
      bar,
      this.importer.progress,
      this.importer.report,
      this.overview,
      this.cards.element,
      this.pager,
    );
    void this.load(perTab.getItem(COLLECTION_KEY) ?? FIRST_COLLECTION);
  }

  dispose(): void {
    this.closing.abort();
  }

  private attempt(work: Promise<void>): void {
    work.catch((error: unknown) => this.arcade.fail(error));
  }

  private async load(wantedId: string): Promise<void> {
    await this.show(async () => {
      [this.collections, this.unfinished] = await Promise.all([
        collectionsOf(this.api),
        unfinishedGames(this.api),
      ]);
      this.chooser.replaceChildren(
        ...this.collections.map((it) => h('option', { value: it.id }, titleOf(it))),
      );
      return this.open(wantedId);
    });
    // So that Enter plays the next level.
    this.overview.querySelector('button')?.focus({ preventScroll: true });
  }

  /** Clears the open collection first, so that it cannot stay under another's name. */
  private show(open: () => Promise<Node>): Promise<void> {
    this.opened = undefined;
    this.overview.replaceChildren();
    this.importer.report.replaceChildren();
    this.pager.hidden = true;
    return this.cards.fill(open);
  }

  /** Returns the cards of the page that has the next level to play. */
  private async open(id: string): Promise<Node> {
    const collection = this.collections.find((it) => it.id === id) ?? this.collections[0];
    if (!collection) return h('p', {}, 'There are no levels yet.');
    this.chooser.value = collection.id;
    perTab.setItem(COLLECTION_KEY, collection.id);
    const levelList = new LevelList(this.api, collection.id);
    const index = await levelList.nextIndex();
    const next = await levelList.at(index);
    const opened = { collection, levelList, page: Math.floor(index / LEVELS_PER_PAGE) };
    if (next && this.chooser.value === collection.id) {
      this.opened = opened;
      this.importer.showFor(collection);
      this.showOverview(collection, next);
      this.showPager(opened);
    }
    return this.cardsOf(opened);
  }

  private showOverview(collection: SokobanCollection, next: SokobanLevel): void {
    const { builtIn, solvedCount, levelCount } = collection;
    const play = (): void => this.attempt(this.play(this.choiceOf(collection, next)));
    const bar = h(
      'div',
      { className: 'sokoban-bar' },
      h('button', { className: 'primary', onclick: play }, `Play ${levelName(next)}`),
      h(
        'span',
        { className: 'sokoban-progress' },
        `${solvedCount} of ${levelCount} solved`,
        h('progress', { max: levelCount, value: solvedCount, ariaHidden: 'true' }),
      ),
      builtIn
        ? h('label', {}, this.ranked, ' Ranked ', h('small', {}, '(public, no hints)'))
        : h('button', { onclick: () => this.attempt(this.delete(collection)) }, 'Delete collection'),
      button('Export', () => this.export(collection)),
    );
    this.overview.replaceChildren(bar, rejections(collection) ?? '');
  }

  private turnPage(by: number): void {
    const { opened } = this;
    if (!opened || opened.page + by < 0 || opened.page + by >= pageCountOf(opened.collection)) return;
    opened.page += by;
    this.showPager(opened);
    void this.cards.fill(() => this.cardsOf(opened));
  }

  private async cardsOf({ collection, levelList, page }: Opened): Promise<Node> {
    const levels = await levelList.slice(page * LEVELS_PER_PAGE, LEVELS_PER_PAGE);
    const cards = levels.map((level) => this.cardOf(collection, level));
    return h('ul', { className: 'sokoban-levels', ariaLabel: 'Levels' }, ...cards);
  }

  private showPager({ collection, page }: Opened): void {
    const pageCount = pageCountOf(collection);
    this.pager.hidden = pageCount === 1;
    this.pageNumber.textContent = `Page ${page + 1} of ${pageCount}`;
    this.earlier.ariaDisabled = String(page === 0);
    this.later.ariaDisabled = String(page === pageCount - 1);
  }

  private cardOf(collection: SokobanCollection, level: SokobanLevel): HTMLElement {
    const choice = this.choiceOf(collection, level);
    const unfinished = gameOf(this.unfinished, choice);
    return levelCard({
      level,
      unfinished,
      isUnsaved: Outbox.resume(this.api).some(({ gameId }) => gameId === unfinished?.id),
      leaderboard: collection.builtIn ? leaderboardLink(collection.id, level.number) : undefined,
      play: () => this.attempt(this.play(choice)),
    });
  }

  private choiceOf({ id, builtIn }: SokobanCollection, { number }: SokobanLevel): Choice {
    return { collection: id, number, ranked: builtIn && this.ranked.checked };
  }

  private async play(choice: Choice): Promise<void> {
    if (this.isStarting) return;
    this.isStarting = true;
    await playLevel(this.arcade, choice).finally(() => (this.isStarting = false));
  }

  private async export(collection: SokobanCollection): Promise<void> {
    const text = await this.api.sokobanCollectionExport({ id: collection.id, format: 'sok' }, SLOW_CALL);
    saveFile(`${titleOf(collection)}.sok`, new Blob([text]));
  }

  private async delete(collection: SokobanCollection): Promise<void> {
    if (!confirm(`Delete “${titleOf(collection)}”? Your games and records stay.`)) return;
    await this.api.deleteSokobanCollection({ id: collection.id });
    await this.load(FIRST_COLLECTION);
  }
}

async function collectionsOf(api: Api): Promise<SokobanCollection[]> {
  const collections: SokobanCollection[] = [];
  for await (const collection of itemsOf((page) => api.sokobanCollections(page))) {
    if (collection.id === FIRST_COLLECTION) collections.unshift(collection);
    else collections.push(collection);
  }
  return collections;
}

function titleOf({ id, title, builtIn, levelCount }: SokobanCollection): string {
  return title ?? (builtIn ? id : `Untitled, ${counted(levelCount, 'level')}`);
}

function pageCountOf({ levelCount }: SokobanCollection): number {
  return Math.ceil(levelCount / LEVELS_PER_PAGE);
}

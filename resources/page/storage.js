// What the page remembers between visits: settings, progress in lessons, and a copy of unsaved work.
"use strict";

class PageStorage {
  // Other pages of the same site share the browser's storage.
  static #prefix = "faultline/";
  static #unsaved = "unsaved/";
  static #mostUnsavedCopies = 10;

  // What the browser would not take is kept here instead, until the page is left.
  #unstored = new Map();
  #onFailure;
  #visitsStillOpen = [];
  #previousVisit = null;

  canStore = true;
  // Keys sort by the time at which their visits began.
  visit = `${PageStorage.#unsaved}${Date.now()}-${Math.random().toString(36).slice(2)}`;

  constructor(onFailure) {
    this.#onFailure = onFailure;
    this.store("last_visit", this.visit);
  }

  // A visit holds a lock for as long as its tab is open, which tells the others that its work is not abandoned.
  async findOtherVisits() {
    try {
      const [navigation] = performance.getEntriesByType("navigation");
      const key = PageStorage.#prefix + "visit";
      const lastInThisTab = sessionStorage.getItem(key);
      if (navigation?.type !== "navigate") this.#previousVisit = lastInThisTab;
      sessionStorage.setItem(key, this.visit);
      const { held } = await navigator.locks.query();
      this.#visitsStillOpen = held.map((lock) => lock.name).filter((name) => name !== lastInThisTab);
      navigator.locks.request(this.visit, () => new Promise(() => {}));
    } catch {
      // Locks need a secure address. Without them, the work of another open tab is offered too, which does no harm.
    }
    for (const key of this.#abandoned().slice(PageStorage.#mostUnsavedCopies)) this.forget(key);
  }

  recall(key) {
    if (this.#unstored.has(key)) return this.#unstored.get(key);
    try {
      return localStorage.getItem(PageStorage.#prefix + key);
    } catch {
      return null;
    }
  }

  store(key, value) {
    try {
      localStorage.setItem(PageStorage.#prefix + key, value);
      this.#unstored.delete(key);
    } catch {
      this.#unstored.set(key, value);
      if (this.canStore) this.#onFailure();
      this.canStore = false;
    }
  }

  forget(key) {
    this.#unstored.delete(key);
    if (this.recall(key) !== null) localStorage.removeItem(PageStorage.#prefix + key);
  }

  // Changes to a scenario that has been left for another last as long as the tab does, as its history does.
  setAside(place, work) {
    const key = `${PageStorage.#prefix}aside/${place}`;
    try {
      sessionStorage.setItem(key, work);
    } catch {
      this.#unstored.set(key, work);
    }
  }

  takeSetAside(place) {
    const key = `${PageStorage.#prefix}aside/${place}`;
    let work = this.#unstored.get(key);
    this.#unstored.delete(key);
    try {
      work ??= sessionStorage.getItem(key);
      sessionStorage.removeItem(key);
    } catch {
      // Then it was kept in memory, if at all.
    }
    return work;
  }

  abandonedWork() {
    return this.#abandoned()[0] ?? "";
  }

  workFromBeforeReload() {
    return this.#abandoned().includes(this.#previousVisit) ? this.#previousVisit : "";
  }

  // The newest comes first.
  #abandoned() {
    if (!this.canStore) return [];
    return Object.keys(localStorage)
      .filter((key) => key.startsWith(PageStorage.#prefix + PageStorage.#unsaved))
      .map((key) => key.slice(PageStorage.#prefix.length))
      .filter((key) => key !== this.visit && !this.#visitsStillOpen.includes(key))
      .sort()
      .reverse();
  }
}

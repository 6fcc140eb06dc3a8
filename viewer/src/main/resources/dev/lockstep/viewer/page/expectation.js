/**
 * What a value on the server will be once the page's commands have arrived. Keys that are pressed in quick succession, or while
 * there is no connection, act on this and not on the last status.
 * @template T
 */
export class Expectation {
  /** @type {{ value: T } | null} */
  #expected = null;

  /** @param {T} reported the value in the last status */
  or(reported) {
    return this.#expected ? this.#expected.value : reported;
  }

  /**
   * Expects a value until the command that sets it has been answered.
   * @param {T} value
   * @param {Promise<void>} command
   */
  async until(value, command) {
    const expected = (this.#expected = { value });
    try {
      await command;
    } finally {
      if (this.#expected === expected) this.#expected = null;
    }
  }
}

import { ProgressLocation, window } from 'vscode';

/** A notification turns `[text](command:…)` into a link, and these messages quote other programs. */
export function showError(message: string): void {
  void window.showErrorMessage(`oplint: ${message.replaceAll('](', '] (')}`);
}

export function withNotice<Result>(title: string, work: () => Promise<Result>): Thenable<Result> {
  return window.withProgress({ location: ProgressLocation.Notification, title: `oplint: ${title}` }, work);
}

import { window, workspace } from 'vscode';

/** For commands that start the user's programs. The palette hides them in Restricted Mode, but a key binding does not. */
export async function whenTrusted(command: () => Promise<void>): Promise<void> {
  if (workspace.isTrusted) await command();
  else void window.showWarningMessage('oplint runs other programs only in a trusted workspace.');
}

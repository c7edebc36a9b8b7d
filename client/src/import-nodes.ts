import { Uri, window, workspace } from 'vscode';
import type { LanguageClient } from 'vscode-languageclient/node';
import { CLUSTER_NODES, type ClusterNodes } from '../../server/src/lsp/requests';
import { showError, withNotice } from './notifications';

const FILE_NAME = 'nodes.yaml';
const KEEP = 'Keep the file';
const REPLACE = "Replace it with the cluster's nodes";

export async function importNodes(client: LanguageClient): Promise<void> {
  const [first, second] = workspace.workspaceFolders ?? [];
  if (!first) return showError('open a folder to save the nodes in.');
  const folder = second ? await window.showWorkspaceFolderPick({ placeHolder: `Save ${FILE_NAME} in` }) : first;
  if (!folder) return;

  const nodes = await withNotice('running kubectl get nodes', () => client.sendRequest<ClusterNodes>(CLUSTER_NODES));
  if ('failure' in nodes) return showError(`no nodes were imported. ${nodes.failure}`);
  const file = Uri.joinPath(folder.uri, FILE_NAME);
  if (!(await mayWrite(file))) return;
  await workspace.fs.writeFile(file, Buffer.from(nodes.text));
  await window.showTextDocument(file);
}

async function mayWrite(file: Uri): Promise<boolean> {
  const [stat] = await Promise.allSettled([workspace.fs.stat(file)]);
  if (stat.status === 'rejected') return true;
  const options = { title: `${FILE_NAME} already exists`, ignoreFocusOut: true };
  return (await window.showQuickPick([KEEP, REPLACE], options)) === REPLACE;
}

// What a click on the status bar item opens: why a release is assumed, and the releases to pin.
import { type QuickPickItem, QuickPickItemKind, type TextDocument, window, workspace } from 'vscode';
import type { LanguageClient } from 'vscode-languageclient/node';
import { type AssumedRelease, PIN, type Pin, type PinParams } from '../../server/src/lsp/requests';
import { showError } from './notifications';
import { nameOf, releasesOf } from './status-bar';

interface Choice extends QuickPickItem {
  readonly run?: () => Thenable<unknown>;
}

export async function chooseRelease(client: LanguageClient): Promise<void> {
  const document = window.activeTextEditor?.document;
  const assumed = await releasesOf(client, document);
  if (!document || assumed.length === 0) {
    return void window.showInformationMessage('oplint assumes no release for this file.');
  }
  const choices = assumed.flatMap((release) => choicesFor(release, client, document));
  const placeHolder = 'Choose the release that you run, to pin it in .oplint.yaml';
  await (await window.showQuickPick(choices, { placeHolder }))?.run?.();
}

function choicesFor(assumed: AssumedRelease, client: LanguageClient, document: TextDocument): Choice[] {
  const { id, product, reason, candidates, others } = assumed;
  const evidence = assumed.evidence && client.protocol2CodeConverter.asLocation(assumed.evidence);
  const textDocument = client.code2ProtocolConverter.asTextDocumentIdentifier(document);
  const toPin = (release: string): Choice => ({
    label: `$(pin) Pin ${product} ${release}`,
    run: () => pin(client, { textDocument, id, release }),
  });
  return [
    {
      label: `$(info) Checked for ${nameOf(assumed)}`,
      description: evidence && 'select to see where',
      detail: `Why: ${reason}.`,
      run: evidence && (() => window.showTextDocument(evidence.uri, { selection: evidence.range })),
    },
    { label: 'assumed now', kind: QuickPickItemKind.Separator },
    ...candidates.map(toPin),
    { label: 'other releases', kind: QuickPickItemKind.Separator },
    ...others.map(toPin),
  ];
}

async function pin(client: LanguageClient, params: PinParams): Promise<void> {
  const answer = await client.sendRequest<Pin | null>(PIN, params);
  if (!answer) return;
  const convert = client.protocol2CodeConverter;
  const uri = convert.asUri(answer.uri);
  const hadUnsavedWork = workspace.textDocuments.some((open) => open.isDirty && open.uri.toString() === uri.toString());
  const isApplied = answer.edit && (await workspace.applyEdit(await convert.asWorkspaceEdit(answer.edit)));
  if (!isApplied) showError('the release was not pinned, because .oplint.yaml could not be edited.');
  const { document } = await window.showTextDocument(uri, { preview: false });
  if (!hadUnsavedWork) await document.save();
}

import { execFile } from 'node:child_process';
import { type OutputChannel, window } from 'vscode';
import { withNotice } from './notifications';

let channel: OutputChannel | undefined;

export async function checkRuntime(program: string): Promise<void> {
  const report = await withNotice('checking the container runtime', () => runDoctor(program));
  channel ??= window.createOutputChannel('oplint doctor');
  channel.replace(report);
  channel.show(true);
}

/** An exit code other than 0 only sums up the report. The doctor gives each program a time-out itself. */
function runDoctor(program: string): Promise<string> {
  const env = { ...process.env, ELECTRON_RUN_AS_NODE: '1' };
  return new Promise((resolve) => {
    execFile(process.execPath, [program, 'doctor'], { env }, (error, stdout) => resolve(stdout || String(error)));
  });
}

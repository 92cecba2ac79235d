/** The messages of sharp and Node for a missing native binary. Other load failures have the code ERR_DLOPEN_FAILED. */
const NOT_LOADED = /^Could not load the "sharp" module|^Cannot find module '(?:@libsql\/|.*onnxruntime_binding\.node)/;
const PACKAGES = /onnxruntime|sharp|libsql/;

const REINSTALL = 'install Factloom again on this machine, with its optional dependencies';
/** Windows reports a missing DLL as if the module that needs it were missing. */
const onWindows = (): string =>
  `Install Microsoft's Visual C++ Redistributable (https://aka.ms/vs/17/release/vc_redist.${process.arch}.exe). If that does not help, ${REINSTALL}.`;

/** If a native module failed to load, a message with the cause and the remedy. The document is then not at fault. */
export function describeLoadFailure(error: unknown, platform = process.platform): string | undefined {
  const { code, message = '', stack = '' } = (error ?? {}) as Partial<NodeJS.ErrnoException>;
  if (code !== 'ERR_DLOPEN_FAILED' && !NOT_LOADED.test(message)) return undefined;
  const [name = 'a library'] = PACKAGES.exec(`${message} ${stack}`) ?? [];
  const remedy = platform === 'win32' ? onWindows() : `Check that this platform is supported, and ${REINSTALL}.`;
  return `The native part of ${name} could not be loaded. ${remedy}`;
}

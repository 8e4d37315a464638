import { existsSync, readFileSync } from 'node:fs'

const LINUX_STATUS = '/proc/self/status'

/** The most memory that this process has had resident. On Linux `maxRSS` can be the parent's, from before the exec. */
export function peakMebibytes(): number {
  const ownPeak = existsSync(LINUX_STATUS) ? /VmHWM:\s*(\d+)/.exec(readFileSync(LINUX_STATUS, 'utf8')) : null
  return (ownPeak === null ? process.resourceUsage().maxRSS : Number(ownPeak[1])) / 1024
}

/** The studio's own page may use a camera, for augmented reality. Nothing else is allowed, not even a microphone. */
export function mayUse(
  permission: string,
  details: { requestingUrl: string; mediaTypes?: string[] },
  page: string,
): boolean {
  const { requestingUrl, mediaTypes } = details;
  return permission === 'media' && requestingUrl.startsWith(page) && mediaTypes?.join() === 'video';
}

// A process that renders a wall on the Inverse3 at the port named, and ends as its standard input says.
import { liveHub } from './haptics';

const { drivers, window, switchOn } = liveHub();
await drivers.inverse3.open(process.argv[2], {}, { sample() {}, lost() {} });
switchOn();
window.listen(({ state }) => state?.contacts.solids.stiffness && console.log('ready'));
process.stdin.on('data', (word) => {
  if (String(word) === 'exit') process.exit(0);
  throw new Error('An error that nobody catches');
});

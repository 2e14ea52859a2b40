// Has Tint judge every .wgsl file in a folder:  node tint.mjs FOLDER
// The errors and a count go to report.txt there, since Dawn prints its warnings on both streams.
import {readFileSync, readdirSync, writeFileSync} from 'node:fs';
import {create} from 'webgpu';

const gpu = create(['backend=null']);
const adapter = await gpu.requestAdapter();
const device = await adapter.requestDevice({
  requiredFeatures: ['subgroups', 'primitive-index', 'clip-distances', 'texture-formats-tier2'],
});

const folder = process.argv[2];
let report = '';
let accepted = 0;
for (const file of readdirSync(folder).filter((name) => name.endsWith('.wgsl'))) {
  device.pushErrorScope('validation');
  device.createShaderModule({code: readFileSync(`${folder}/${file}`, 'utf8')});
  const error = await device.popErrorScope();
  if (error) report += `${file}: ${error.message}\n`;
  else accepted++;
}
writeFileSync(`${folder}/report.txt`, `${report}${accepted} accepted\n`);
process.exit(0);

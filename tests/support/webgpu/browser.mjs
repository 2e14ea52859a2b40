// Opens exported pages in Chromium:  node browser.mjs JOBS.json
// A job is {page, frames, webgpu, steps}. A step is ["shot", path], ["drag", button,
// x, y, to x, to y], ["wheel", pixels], ["hold", key], ["set", label, value] or ["wait", frames].
// For each job this prints a Lisp list of the page's state, its title and its visible text.
import {readFileSync} from 'node:fs';
import {pathToFileURL} from 'node:url';
import {chromium} from 'playwright-core';

const browser = await chromium.launch({
  executablePath: '/usr/bin/chromium',
  args: ['--enable-unsafe-webgpu', '--use-webgpu-adapter=swiftshader', '--enable-features=Vulkan',
         '--use-vulkan=swiftshader', '--use-angle=swiftshader'],
});
const context = await browser.newContext({offline: true, viewport: {width: 240, height: 320}});
context.setDefaultTimeout(240000);

// The player submits once a frame.
const countFrames = () => {
  const {submit} = GPUQueue.prototype;
  window.drawn = 0;
  GPUQueue.prototype.submit = function (commands) {
    submit.call(this, commands);
    this.onSubmittedWorkDone().then(() => window.drawn++);
  };
};

async function wait(page, frames) {
  const goal = await page.evaluate('drawn') + frames;
  await page.waitForFunction(`drawn >= ${goal} || document.body.dataset.state !== 'running'`);
}

const actions = {
  wait,
  shot: (page, path) => page.locator('canvas:visible, img:visible').screenshot({path}),
  hold: (page, key) => page.keyboard.down(key),
  wheel: (page, pixels) => page.mouse.wheel(0, pixels),
  async set(page, label, value) {
    const input = page.locator('label', {hasText: label}).locator('input').first();
    await (typeof value === 'boolean' ? input.setChecked(value) : input.fill(value));
  },
  async drag(page, button, x, y, toX, toY) {
    const box = await page.locator('canvas').boundingBox(), steps = 4;
    await page.mouse.move(box.x + x, box.y + y);
    await page.mouse.down({button});
    for (let step = 1; step <= steps; step++) {
      await page.mouse.move(box.x + x + (toX - x) * step / steps, box.y + y + (toY - y) * step / steps);
      await wait(page, 1);
    }
    await page.mouse.up({button});
  },
};

const lispString = text => `"${text.replace(/["\\]/g, '\\$&')}"`;

async function openPage(script) {
  const page = await context.newPage();
  page.on('pageerror', error => console.error(error));
  await page.addInitScript(script);
  return page;
}

const usual = await openPage(countFrames);
for (const {page: path, frames, webgpu, steps} of JSON.parse(readFileSync(process.argv[2], 'utf8'))) {
  const page = webgpu ? usual : await openPage(() => delete Navigator.prototype.gpu);
  await page.goto(`${pathToFileURL(path)}${frames ? `#frames=${frames}` : ''}`);
  await page.waitForSelector(frames ? '[data-state=stopped], [data-state=failed]' : '[data-state]');
  for (const [action, ...operands] of steps)
    await actions[action](page, ...operands);
  const facts = await page.evaluate('[document.body.dataset.state, document.title, document.body.innerText]');
  console.log(`(${facts.map(lispString).join(' ')})`);
}
await browser.close();

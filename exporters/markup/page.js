// The page reads without this. It adds sorting, a cursor on each target's curve, and folds that open by themselves.
'use strict';

/** @type {(tag: string, properties: object) => HTMLElement} */
const create = (tag, properties) => Object.assign(document.createElement(tag), properties);

/** Unknown values go last in both directions. @param {HTMLTableCellElement} head */
function sortBy(head) {
	const body = head.closest('table').tBodies[0], isNumber = head.classList.contains('number');
	const sign = head.getAttribute('aria-sort') === 'ascending' ? -1 : 1;
	for (const other of head.parentNode.cells) other.removeAttribute('aria-sort');
	head.setAttribute('aria-sort', sign > 0 ? 'ascending' : 'descending');
	const order = new Intl.Collator('en', {numeric: true}).compare;
	const rows = [...body.rows].map(row => {
		const cell = row.cells[head.cellIndex];
		return {row, key: isNumber ? cell.dataset.value ?? '' : cell.textContent};
	});
	rows.sort(({key: a}, {key: b}) => {
		if (a === '' || b === '') return (a === '') - (b === '');
		return sign * (isNumber ? a - b : order(a, b));
	});
	body.replaceChildren();
	for (const {row} of rows) body.append(row);
}

/** @param {HTMLTableCellElement} head */
function makeSortable(head) {
	if (head.closest('table').tBodies[0].rows.length < 2) return;
	head.replaceChildren(create('button', {textContent: head.textContent, title: 'Sort by this column'}));
	head.addEventListener('click', () => sortBy(head));
}

/** The slider serves the keyboard, and a pointer on the picture moves it. @param {HTMLElement} figure */
function addCursor(figure) {
	const svg = figure.querySelector('svg'), values = figure.querySelector('.values');
	const rows = [...values.querySelectorAll('tbody tr')], heads = [...values.querySelectorAll('th[data-color]')];
	const line = svg.appendChild(document.createElementNS(svg.namespaceURI, 'line'));
	const slider = create('input', {type: 'range', max: rows.length - 1}), output = create('output', {});
	line.setAttribute('y1', values.dataset.top);
	line.setAttribute('y2', values.dataset.bottom);
	slider.setAttribute('aria-label', `Cursor: ${svg.getAttribute('aria-label')}`);
	/** @param {number} index */
	const show = index => {
		const row = rows[index];
		slider.value = index;
		slider.setAttribute('aria-valuetext', row.cells[0].textContent);
		for (const end of ['x1', 'x2']) line.setAttribute(end, row.dataset.x);
		output.replaceChildren(create('b', {textContent: `At ${row.cells[0].textContent} `}), ...heads.map(head => {
			const value = create('span', {textContent: `${head.textContent}: ${row.cells[head.cellIndex].textContent} `});
			if (head.dataset.color !== '#000000') value.style.borderColor = head.dataset.color;
			return value;
		}));
	};
	/** @param {PointerEvent} event */
	const follow = event => {
		const {x} = new DOMPoint(event.clientX, event.clientY).matrixTransform(svg.getScreenCTM().inverse());
		const distances = rows.map(row => Math.abs(row.dataset.x - x));
		show(distances.indexOf(Math.min(...distances)));
	};
	svg.addEventListener('pointerdown', follow);
	svg.addEventListener('pointermove', follow);
	slider.addEventListener('input', () => show(+slider.value));
	values.before(slider, output);
	show(rows.length - 1);
}

/** @param {string} hash */
function unfold(hash) {
	const place = document.getElementById(hash.slice(1)), fold = place?.closest('details');
	if (!fold || fold.open) return;
	fold.open = true;
	place.scrollIntoView();
}

document.querySelectorAll('.table > .scroll thead tr:last-child th').forEach(makeSortable);
document.querySelectorAll('figure.curve').forEach(addCursor);
if (matchMedia('(max-width: 40rem)').matches) document.querySelector('nav details')?.removeAttribute('open');

addEventListener('click', event => unfold(event.target.closest('a')?.hash ?? ''));
addEventListener('hashchange', () => unfold(location.hash));
unfold(location.hash);

addEventListener('beforeprint', () => {
	const folds = document.querySelectorAll('details:not([open], .extra)');
	for (const fold of folds) fold.open = true;
	addEventListener('afterprint', () => folds.forEach(fold => fold.removeAttribute('open')), {once: true});
});

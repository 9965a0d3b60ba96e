package pack

import (
	"slices"
	"strings"

	"ctxpan/engine/guard"
	"ctxpan/index"
	"ctxpan/index/text"
)

// measure renders the diffs and the chosen lines as they stand.
func (b *builder) measure() {
	packed := slices.DeleteFunc(slices.Clone(b.files), func(file *excerpt) bool { return file.chosen == 0 })
	index.InParallel(len(packed), func(i int) { packed[i].scan(b.input.Allowed) })
	b.render(slices.Concat(b.diffs, packed))
}

// render guards and formats files that were scanned, and counts exactly the text that has them.
func (b *builder) render(files []*excerpt) {
	redactor := redactorOf(files)
	b.redactor = redactor
	index.InParallel(len(files), func(i int) {
		file := files[i]
		file.guarded = text.Visible(file.body(redactor))
		if rendered := b.style.file(file, file.guarded); rendered != file.rendered {
			file.rendered, file.tokens = rendered, b.counter.Count(rendered)
		}
	})
	b.task = text.Visible(redactor.Replace(b.input.Task))
	if b.user != "" {
		b.user = b.style.section("user", b.task)
	}
	b.rendered = files
	if b.template != nil {
		b.used = b.counter.Count(b.assemble(files))
		return
	}
	b.used = b.counter.Count(b.assemble(nil))
	for _, file := range files { // no token spans the start of a file, so the counts add up
		b.used += file.tokens
	}
}

func (b *builder) assemble(files []*excerpt) string {
	opening, closing := b.style.context(b.input.Fallback)
	if b.redactor != nil { // a commit's subject may repeat a secret of the files
		opening = b.redactor.Replace(opening)
	}
	parts := []string{b.system, opening}
	for _, file := range files {
		parts = append(parts, file.rendered)
	}
	parts = append(parts, b.closingLists(), closing)
	if b.template != nil {
		return b.throughTemplate(files, strings.Join(parts[1:], ""))
	}
	return strings.Join(append(parts, b.user), "")
}

// redactorOf returns a redactor that hides in every file the secrets found in any.
func redactorOf(files []*excerpt) *guard.Redactor {
	redactor := guard.NewRedactor()
	for _, file := range files {
		if file.diff != nil {
			redactor.Learn(file.diff.before)
			redactor.Learn(file.diff.after)
		} else {
			redactor.Learn(file.guard)
		}
	}
	return redactor
}

// pack returns what was last rendered, without its list of files.
func (b *builder) pack() *Pack {
	system, user := b.counter.Count(b.system), b.counter.Count(b.user)
	return &Pack{Text: b.assemble(b.rendered), Tokens: b.used, Sections: Sections{System: system, Context: b.used - system - user, User: user}}
}

// account returns what was last measured, and says which lines went into it.
func (b *builder) account() *Pack {
	p := b.pack()
	p.Signatures, p.Needs = b.appendix.signatures, b.tallies()
	for _, file := range b.files {
		if note := file.shortfall(); note != "" {
			p.Notes = append(p.Notes, note)
		}
		if file.chosen == 0 {
			if b.noRoom[file] {
				p.Dropped = append(p.Dropped, file.Path)
			}
			continue
		}
		p.addFile(file, file.ranges(), file.isWhole())
	}
	return p
}

// addFile adds a rendered file to the pack's account.
func (p *Pack) addFile(file *excerpt, ranges []text.Range, isWhole bool) {
	p.Files = append(p.Files, File{file.Path, ranges, isWhole, file.tokens, file.Encoding})
	for _, changed := range file.redacted {
		p.Redacted = append(p.Redacted, Finding{file.Path, changed.Line, changed.Rule})
	}
	for _, line := range file.flagged {
		p.Flagged = append(p.Flagged, Finding{file.Path, line, "instruction"})
	}
}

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
	hide := hider(files)
	index.InParallel(len(files), func(i int) {
		file := files[i]
		file.guarded = hide(file.body())
		if rendered := b.style.file(file, file.guarded); rendered != file.rendered {
			file.rendered, file.tokens = rendered, b.counter.Count(rendered)
		}
	})
	if b.task = hide(b.input.Task); b.user != "" {
		b.user = b.style.section("user", b.task)
	}
	if b.rendered = files; b.template != nil {
		b.used = b.counter.Count(b.assemble(files))
		return
	}
	b.used = b.counter.Count(b.assemble(nil))
	for _, file := range files { // no token reaches into a file's first line, so the counts add up
		b.used += file.tokens
	}
}

func (b *builder) assemble(files []*excerpt) string {
	opening, closing := b.style.context(b.input.Fallback)
	parts := []string{b.system, opening}
	for _, file := range files {
		parts = append(parts, file.rendered)
	}
	if parts = append(parts, closing); b.template != nil {
		return b.throughTemplate(files, strings.Join(parts[1:], ""))
	}
	return strings.Join(append(parts, b.user), "")
}

// hider returns what makes a body fit to leave. A secret found in any of the files is hidden in all.
func hider(files []*excerpt) func(body string) string {
	var secrets []guard.Secret
	for _, file := range files {
		secrets = append(secrets, file.secrets...)
	}
	if secrets == nil {
		return text.Visible
	}
	redactor := guard.Redactor(secrets)
	return func(body string) string { return text.Visible(redactor.Replace(body)) }
}

// pack returns what was last rendered, with no file yet entered in its account.
func (b *builder) pack() *Pack {
	system, user := b.counter.Count(b.system), b.counter.Count(b.user)
	return &Pack{Text: b.assemble(b.rendered), Tokens: b.used, Sections: Sections{System: system, Context: b.used - system - user, User: user}}
}

// account returns what was last measured, and says which lines went into it.
func (b *builder) account() *Pack {
	p := b.pack()
	for _, file := range b.files {
		if note := file.shortfall(); note != "" {
			p.Notes = append(p.Notes, note)
		}
		if file.chosen == 0 {
			p.Dropped = append(p.Dropped, file.Path)
			continue
		}
		file.secrets = slices.DeleteFunc(file.secrets, func(secret guard.Secret) bool { return !file.has(secret.Line) })
		p.enter(file, file.ranges(), file.isWhole())
	}
	return p
}

// enter adds a rendered file to the pack's account. Secrets are reported once for each line and rule.
func (p *Pack) enter(file *excerpt, ranges []text.Range, isWhole bool) {
	p.Files = append(p.Files, File{file.Path, ranges, isWhole, file.tokens, file.Encoding})
	var found []Finding
	for _, secret := range file.secrets {
		found = append(found, Finding{file.Path, secret.Line, secret.Rule})
	}
	p.Redacted = append(p.Redacted, slices.Compact(found)...)
	for _, line := range file.flagged {
		p.Flagged = append(p.Flagged, Finding{file.Path, line, "instruction"})
	}
}

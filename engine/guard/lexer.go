package guard

import (
	"slices"
	"strings"
)

// dialect is how a family of languages writes strings and comments. That is all that the guard needs of their syntax.
type dialect struct {
	extensions    string
	comments      []string    // the marks that start a comment to the end of the line
	blocks        [][2]string // the marks around comments and strings that may span lines
	hasCharacters bool        // ' quotes one character, or nothing at all
	hasRegexps    bool        // between slashes
	hasTemplates  bool        // between backticks, with code in ${ }
	hasHeredocs   bool
	holdsSettings bool // projects keep their settings in files of the language itself
}

var (
	slashes     = []string{"//"}
	hash        = []string{"#"}
	starComment = [2]string{"/*", "*/"}
	backticks   = [2]string{"`", "`"}
	threeDouble = [2]string{`"""`, `"""`}
	threeSingle = [2]string{"'''", "'''"}
)

var dialects = []*dialect{
	{extensions: ".go", comments: slashes, blocks: [][2]string{starComment, backticks}, hasCharacters: true},
	{
		extensions: ".c .h .cc .cpp .cxx .hpp .hh .hxx .inl .ino .cu .m .mm .rs .java .kt .kts .scala .sbt .cs .fs .swift .zig .d .v .sol .proto .prisma .thrift",
		comments:   slashes, blocks: [][2]string{starComment, threeDouble, {`r#"`, `"#`}, {`R"(`, `)"`}}, hasCharacters: true,
	},
	{extensions: ".dart .groovy .gradle .bicep .jsonnet .libsonnet .cue .g4 .css .scss .less jenkinsfile", comments: slashes, blocks: [][2]string{starComment, threeDouble, threeSingle}},
	{extensions: ".js .jsx .mjs .cjs .ts .tsx .mts .cts .map", comments: slashes, blocks: [][2]string{starComment}, hasRegexps: true, hasTemplates: true, holdsSettings: true},
	{
		extensions: ".html .htm .vue .svelte .astro .jsp .cshtml .razor .twig .hbs .ejs .heex .haml .slim .pug",
		comments:   slashes, blocks: [][2]string{starComment, {"<!--", "-->"}}, hasTemplates: true,
	},
	{
		extensions: ".py .pyi .pyx .ipynb .bzl .star .ex .exs .jl .r .nim .gd .coffee .graphql .gql .cmake",
		comments:   hash, blocks: [][2]string{threeDouble, threeSingle}, holdsSettings: true,
	},
	{extensions: ".rb .rake .gemspec .ru .cr .pl .pm .t gemfile rakefile vagrantfile fastfile", comments: hash, hasRegexps: true, hasHeredocs: true, holdsSettings: true},
	{extensions: ".php .phtml .tf .tfvars .hcl .nomad .nix", comments: []string{"//", "#"}, blocks: [][2]string{starComment}, hasHeredocs: true, holdsSettings: true},
	{extensions: ".sql .psql .lua", comments: []string{"--"}, blocks: [][2]string{starComment, {"[[", "]]"}}},
	{extensions: ".hs .elm .purs .ml .mli .adb .ads", comments: []string{"--"}, blocks: [][2]string{{"{-", "-}"}, {"(*", "*)"}}, hasCharacters: true},
	{extensions: ".clj .cljs .cljc .edn .el .lisp .scm .rkt", comments: []string{";"}, hasCharacters: true},
	{extensions: ".erl .hrl", comments: []string{"%"}},
	{extensions: ".vb .vbs .bas", comments: []string{"'"}},
}

// literalAt returns the string or comment that holds an offset of code.
func (f *File) literalAt(at int) (region, bool) {
	if !f.isLexed {
		f.literals, f.isLexed = f.syntax.literals(f.text), true
	}
	next, _ := slices.BinarySearchFunc(f.literals, at+1, func(r region, offset int) int { return r.start - offset })
	if next == 0 || f.literals[next-1].end <= at {
		return region{}, false
	}
	return f.literals[next-1], true
}

// isCode reports whether a region is part of a program itself, and so must stay as it is.
func (f *File) isCode(r region) bool {
	if f.format != code {
		return false
	}
	literal, isInside := f.literalAt(r.start)
	if !isInside || r.end > literal.end {
		return true
	}
	before := f.text[literal.start:r.start]
	isInterpolated := strings.HasSuffix(before, "$") || strings.HasSuffix(before, "{")
	return isInterpolated && !isRandom(f.slice(r))
}

// literals returns the contents of the strings and comments of a program, in order.
// A plain string ends with its line at the latest, so that a stray quote misleads for one line only.
func (d *dialect) literals(s string) (found []region) {
	mayOpen := [256]bool{'"': true, '\'': true, '/': d.hasRegexps, '<': d.hasHeredocs, '`': d.hasTemplates}
	for _, mark := range d.comments {
		mayOpen[mark[0]] = true
	}
	for _, marks := range d.blocks {
		mayOpen[marks[0][0]] = true
	}
	var depths []int // of braces, in each ${ } of a template that is open
	for at := 0; at < len(s); {
		for len(depths) == 0 && at < len(s)-1 && !mayOpen[s[at]] {
			at++
		}
		var contents region
		next, last := at+1, len(depths)-1
		switch {
		case d.hasTemplates && s[at] == '`', last >= 0 && s[at] == '}' && depths[last] == 0:
			if s[at] == '}' {
				depths = depths[:last]
			}
			contents = templatePart(s, at+1)
			next = contents.end + 1
			if strings.HasPrefix(s[contents.end:], "${") {
				depths = append(depths, 0)
				next++
			}
		case last >= 0 && s[at] == '{':
			depths[last]++
		case last >= 0 && s[at] == '}':
			depths[last]--
		case mayOpen[s[at]]:
			contents, next = d.literalFrom(s, at)
		}
		if contents.end > contents.start {
			found = append(found, contents)
		}
		at = next
	}
	return found
}

// literalFrom returns the contents of the literal that opens at an offset, if one does, and where to go on.
func (d *dialect) literalFrom(s string, at int) (contents region, next int) {
	rest := s[at:]
	for _, marks := range d.blocks {
		if strings.HasPrefix(rest, marks[0]) {
			start := at + len(marks[0])
			inside, _, _ := strings.Cut(s[start:], marks[1])
			return region{start, start + len(inside)}, start + len(inside) + len(marks[1])
		}
	}
	for _, mark := range d.comments {
		if strings.HasPrefix(rest, mark) {
			end := lineEnd(s, at)
			return region{at + len(mark), end}, end
		}
	}
	switch {
	case rest[0] == '\'' && d.hasCharacters:
		if strings.HasPrefix(rest, `'"'`) || strings.HasPrefix(rest, `'\"'`) || strings.HasPrefix(rest, "'`'") {
			return region{}, at + 3
		}
	case rest[0] == '"' || rest[0] == '\'':
		end, _ := closingQuote(s, at+1, rest[:1])
		return region{at + 1, end}, end + 1
	case rest[0] == '/' && d.hasRegexps && expectsOperand(s[:at]):
		return region{}, regexpEnd(s, at)
	case d.hasHeredocs && strings.HasPrefix(rest, "<<"):
		return heredoc(s, at)
	}
	return region{}, at + 1
}

// templatePart returns the text of a template from an offset to its end, or to its next ${.
func templatePart(s string, start int) region {
	end := start
	for end < len(s) && s[end] != '`' && (s[end] != '$' || !strings.HasPrefix(s[end:], "${")) {
		if s[end] == '\\' {
			end++
		}
		end++
	}
	return region{start, min(end, len(s))}
}

// regexpEnd returns the offset after the regular expression that opens at an offset, or after its slash if the line holds no such thing.
func regexpEnd(s string, at int) int {
	const maxBytes = 2000
	isInClass := false
	for end := at + 1; end < min(at+maxBytes, len(s)) && s[end] != '\n'; end++ {
		switch {
		case s[end] == '\\':
			end++
		case s[end] == '[' || s[end] == ']':
			isInClass = s[end] == '['
		case s[end] == '/' && !isInClass:
			return end + 1
		}
	}
	return at + 1
}

// closingQuote returns the offset of the quote that ends a string, or else that of the end of the line.
func closingQuote(s string, from int, quote string) (end int, isClosed bool) {
	for end = from; end < len(s) && s[end] != '\n'; end++ {
		if s[end] == quote[0] && strings.HasPrefix(s[end:], quote) {
			return end, true
		}
		if s[end] == '\\' && end+1 < len(s) && s[end+1] != '\n' {
			end++
		}
	}
	return end, false
}

// expectsOperand tells the slash that opens a regular expression from the one that divides.
func expectsOperand(before string) bool {
	before = strings.TrimRight(before, " \t")
	return before == "" || strings.ContainsAny(before[len(before)-1:], "(,=:[!&|?~;\n") || hasSuffix(before, "return", "=>")
}

// heredoc returns the body of the here-document whose << is at an offset. Its tag must be in capitals.
func heredoc(s string, at int) (body region, next int) {
	const maxBytes = 64 << 10
	tag := strings.TrimLeft(s[at:], `<~-'"`)
	tag = tag[:len(tag)-len(strings.TrimLeft(tag, capitals+"_"))]
	if len(tag) < 2 {
		return region{}, at + 2
	}
	start := lineEnd(s, at)
	end := start
	for line := range strings.Lines(s[start:min(start+maxBytes, len(s))]) {
		if strings.TrimRight(strings.TrimSpace(line), ";,)") == tag {
			return region{start, end}, end
		}
		end += len(line)
	}
	return region{}, at + 2
}

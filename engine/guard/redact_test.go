package guard

import (
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"ctxpan/index/text"
)

// redactAll redacts files together, as a pack does.
func redactAll(files []txtar.File) (redacted []string, findings [][]Finding) {
	scanned := make([]*File, len(files))
	for i, file := range files {
		scanned[i] = NewFile(file.Name, text.NewLines(string(file.Data)))
		scanned[i].Scan(scanned[i].All())
	}
	redactor := NewRedactor(scanned...)
	for _, file := range scanned {
		lines, changed := redactor.Lines(file, file.All())
		redacted, findings = append(redacted, lines), append(findings, changed)
	}
	return redacted, findings
}

func TestExactlyTheMarkedValuesAreHidden(t *testing.T) {
	archive, err := txtar.ParseFile("testdata/exact.txtar")
	if err != nil {
		t.Fatal(err)
	}
	files := slices.Clone(archive.Files)
	for i := range files {
		files[i].Data = []byte(strings.NewReplacer("«", "", "»", "").Replace(string(files[i].Data)))
	}
	redacted, _ := redactAll(files)
	for i, file := range archive.Files {
		want := strings.Split(hiddenPattern.ReplaceAllString(string(file.Data), "█"), "\n")
		for line, got := range strings.Split(redactionPattern.ReplaceAllString(redacted[i], "█"), "\n") {
			if got != want[line] {
				t.Errorf("%s:%d\n got %s\nwant %s", file.Name, line+1, got, want[line])
			}
		}
	}
}

// Texts are spliced from pieces of the test data, so that every search meets broken and truncated input.
func TestEveryChangedLineIsReported(t *testing.T) {
	var source string
	for _, name := range []string{"formats.txtar", "exact.txtar"} {
		data, err := os.ReadFile("testdata/" + name)
		if err != nil {
			t.Fatal(err)
		}
		source += string(data)
	}
	m := maker{rand.New(rand.NewPCG(5, 6))}
	source = markPattern.ReplaceAllStringFunc(source, func(mark string) string { return m.fill(strings.Trim(mark, "‹›")) }) + keyFile
	changes := 0
	for range 20_000 {
		var content string
		for range 1 + m.IntN(4) {
			start := m.IntN(len(source))
			content += source[start:min(start+m.IntN(150), len(source))]
		}
		path := m.pick("", "a.yml", "a.json", "a.env", "a.sh", "a.go", "a.js", "a.py", "a.php", "config/a.rb", "a.sql", "a.po")
		redacted, findings := redactAll([]txtar.File{{Name: path, Data: []byte(content)}})
		before, after := strings.Split(content, "\n"), strings.Split(redacted[0], "\n")
		if len(before) != len(after) {
			t.Fatalf("%s: %q became %q", path, content, redacted[0])
		}
		for i := range before {
			isReported := slices.ContainsFunc(findings[0], func(f Finding) bool { return f.Line == i+1 })
			if isReported != (before[i] != after[i]) {
				t.Fatalf("%s: line %d of %q became %q, and %v were reported", path, i+1, content, after[i], findings[0])
			}
		}
		changes += len(findings[0])
	}
	if changes < 5000 {
		t.Errorf("only %d lines changed", changes)
	}
}

func TestWindowsLineEndsChangeNothing(t *testing.T) {
	archive, err := txtar.ParseFile("testdata/formats.txtar")
	if err != nil {
		t.Fatal(err)
	}
	m := maker{rand.New(rand.NewPCG(7, 8))}
	for _, file := range archive.Files {
		_, path, _ := strings.Cut(file.Name, ":")
		content := markPattern.ReplaceAllStringFunc(string(file.Data), func(mark string) string { return m.fill(strings.Trim(mark, "‹›")) })
		redact := func(content string) string {
			redacted, _ := redactAll([]txtar.File{{Name: strings.TrimSpace(path), Data: []byte(content)}})
			return redactionPattern.ReplaceAllString(strings.ReplaceAll(redacted[0], "\r\n", "\n"), "█")
		}
		if got, want := redact(strings.ReplaceAll(content, "\n", "\r\n")), redact(content); got != want {
			t.Errorf("%s:\n%s\nand not\n%s", file.Name, got, want)
		}
	}
}

func TestAnExcerptHidesWhatTheRestOfItsFileNames(t *testing.T) {
	file := NewFile("db.py", text.NewLines(`PASSWORD = "Marigold7!"`+strings.Repeat("\n", 50)+`connect("app", "Marigold7!")`))
	last := text.Range{Start: 51, End: 51}
	file.ScanNames()
	file.Scan(last)
	if got, _ := NewRedactor(file).Lines(file, last); got != `connect("app", "[REDACTED password]")` {
		t.Errorf("got %s", got)
	}
}

func BenchmarkRedactOneLine(b *testing.B) {
	source, err := os.ReadFile("rules.go")
	if err != nil {
		b.Fatal(err)
	}
	lines, number := text.NewLines(string(source)), 0
	for b.Loop() {
		number = number%lines.Count() + 1
		RedactLines("engine/guard/rules.go", lines, text.Range{Start: number, End: number})
	}
}

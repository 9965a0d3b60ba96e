package enginetest

import (
	"strings"
	"testing"

	"ctxpan/engine/pack"
	"ctxpan/engine/retrieve"
)

// newPostOffice has features whose trails leave their own names. Its files are too long to be packed whole.
func newPostOffice(t *testing.T) *project {
	p := newProject(t)
	padded := func(path, code string) {
		name := strings.TrimSuffix(path, ".go")
		p.write(path, "package post\n\nfunc "+name+"Before(n int) int {\n"+filler(150)+"\treturn n\n}\n\n"+code+"\n\nfunc "+name+"After(n int) int {\n"+filler(150)+"\treturn n\n}\n")
	}
	padded("check.go", "func check(n int) error {\n\tif n > maxParcelWeight {\n\t\treturn errTooHeavy\n\t}\n\treturn nil\n}")
	padded("limits.go", "var maxParcelWeight = 30")
	padded("faults.go", `var errTooHeavy = refusal("code 17")`)
	padded("calendar.go", "func daysInTransit(n int) int { return n / 24 }")
	padded("report.go", "var columns = []column{daysInTransit}")
	padded("formats.go", `var decoders = map[string]int{"zstd": 1}`)
	padded("options.go", "func WithStampNames(o *options) { o.set(4) }")
	padded("output.go", "var shown = options{showStampName: true}")
	p.commit("Open the office")
	return p
}

func TestTheTrailOfAnExampleGoesBeyondItsSpelling(t *testing.T) {
	p := newPostOffice(t)
	for _, c := range []struct{ kind, task, example, line string }{
		{"a rare name beside it", "add a length cap like maxParcelWeight", "maxParcelWeight", `refusal("code 17")`},
		{"a name in a description", "add hours too, like the method that gives the days in transit", "days in transit", "[]column{daysInTransit}"},
		{"a word that is only ever a string", "support brotli, just as we do for zstd", "zstd", `{"zstd": 1}`},
		{"not a later name", "support brotli like zstd and show the days in transit", "zstd", `{"zstd": 1}`},
		{"the singular", "add WithPrices like WithStampNames", "WithStampNames", "showStampName: true"},
	} {
		text := p.pack(retrieve.Request{Task: c.task}, pack.Options{Budget: 1500}).Pack.Text
		if !strings.Contains(text, " of "+c.example) || !strings.Contains(text, c.line) {
			t.Errorf("%s: %q does not follow %s to %s:\n%s", c.kind, c.task, c.example, c.line, text)
		}
	}
}

func TestAPartOfAnExampleIsNotPassedOffAsAllOfIt(t *testing.T) {
	result := newPostOffice(t).pack(retrieve.Request{Task: "add a cap like minParcelWeight"}, pack.Options{Budget: 1500})
	if text := result.Pack.Text; !strings.Contains(text, "places of parcel weight") || strings.Contains(text, "of minParcelWeight") {
		t.Errorf("the needs do not say what was followed:\n%s", text)
	}
}

package lang

import (
	"fmt"
	"reflect"
	"testing"

	"ctxpan/index/refs"
	"ctxpan/index/syntax"
)

// Outlines and references have codecs of their own, which must keep every field.
func TestOutlinesAndReferencesSurviveStoring(t *testing.T) {
	samples := map[string]string{
		"go":   "package p\nimport \"fmt\"\n// T is a type.\ntype T struct{ a int }\nfunc (t T) m(b int) {\n\tfmt.Println(t.a, b)\n}\nfunc TestM(t *T) { t.m(1) }\n",
		"java": "package a.b;\nimport c.D;\ninterface I extends D { void m(int x); }\n",
		"c":    "static int f(void) { return g(); }\n",
	}
	for name, content := range samples {
		outline := Named(name).Outline(content)
		if got := refs.Decode(outline.References.Append(nil)); !reflect.DeepEqual(got, outline.References) {
			t.Errorf("%s: the references\n%+v\ncome back as\n%+v", name, outline.References, got)
		}
		got := syntax.Decode(outline.Append(nil))
		outline.References, outline.Unqualified = nil, nil
		if fmt.Sprintf("%+v", *got) != fmt.Sprintf("%+v", outline) {
			t.Errorf("%s: the outline\n%+v\ncomes back as\n%+v", name, outline, *got)
		}
	}
}

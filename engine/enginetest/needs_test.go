package enginetest

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"ctxpan/engine/pack"
	"ctxpan/engine/retrieve"
)

// filler returns lines of a Go function's body that have no word of any task here.
func filler(count int) string {
	var lines strings.Builder
	for at := range count {
		_, _ = fmt.Fprintf(&lines, "\tn = (n*%d + %d) %% 65521\n", 31+at, at)
	}
	return lines.String()
}

// newParcels adds a chain of calls to the shop, whose middle shares no word with its ends.
func newParcels(t *testing.T) *project {
	p := newShop(t)
	p.write("post/label.go", "package post\n\n// PrintLabel starts a parcel on its way.\nfunc PrintLabel(n int) int {\n\tn++\n\tn = relay(n)\n\treturn n\n}\n")
	p.write("post/a.go", "package post\n\nfunc relay(n int) int {\n"+filler(60)+"\tn = handOver(n)\n"+filler(60)+"\treturn n\n}\n")
	p.write("post/b.go", "package post\n\nfunc handOver(n int) int {\n\tn *= 2\n\tn = NotifyCourier(n)\n\treturn n\n}\n")
	p.write("post/courier.go", "package post\n\n// NotifyCourier books a pickup.\nfunc NotifyCourier(n int) int {\n\tn--\n\tn *= 3\n\treturn n\n}\n")
	p.commit("Send things")
	return p
}

func TestAFlowHoldsTheStepsThatShareNoWordWithItsTask(t *testing.T) {
	result := newParcels(t).pack(retrieve.Request{Task: "how does printing a label get to the courier?"}, roomy)
	if !strings.Contains(result.Pack.Text, "PrintLabel → relay → handOver → NotifyCourier") {
		t.Errorf("the path is not whole:\n%s", result.Pack.Text)
	}
}

func TestALongStepIsCutToItsOpeningAndItsCall(t *testing.T) {
	text := newParcels(t).pack(retrieve.Request{Task: "how does printing a label get to the courier?"}, pack.Options{Budget: 900, Bare: true}).Pack.Text
	for _, line := range []string{"func relay(", "n = handOver(n)", "func NotifyCourier("} {
		if !strings.Contains(text, line) {
			t.Errorf("no %q in\n%s", line, text)
		}
	}
}

func TestAFlowWithNoPathIsNotGood(t *testing.T) {
	p := newProject(t)
	p.write("label.go", "package post\n\n// PrintLabel prints a parcel's label.\nfunc PrintLabel(n int) int {\n\tn++\n\treturn n\n}\n")
	p.commit("Print labels")
	for task, isMet := range map[string]bool{"walk me through printing a label": false, "how is a label printed?": true} {
		result := p.search(task)
		hasUnmet := slices.ContainsFunc(result.Needs, func(tally pack.Tally) bool { return !tally.IsMet() })
		if hasUnmet == isMet || hasUnmet && result.Grade == retrieve.Good || !strings.Contains(result.Pack.Text, "func PrintLabel") {
			t.Errorf("%q is %s, with the needs %v:\n%s", task, result.Grade, result.Needs, result.Pack.Text)
		}
	}
}

func TestAPinBringsTheCodeThatSharesItsRareNames(t *testing.T) {
	p := newProject(t)
	body := func(name, setting string) string {
		return "package post\n\nfunc " + name + "(n int) int {\n\t// The weight of a parcel.\n\tn += settings[\"" + setting + "\"]\n" + filler(12) + "\treturn n\n}\n"
	}
	p.write("scale.go", body("scale", "tare_grams"))
	for _, name := range []string{"air", "land", "rail", "sea"} {
		p.write(name+".go", body(name, name+"_surcharge"))
	}
	p.write("road.go", body("road", "tare_grams"))
	p.commit("Send things")
	request := retrieve.Request{Task: "the weight of a parcel is wrong", Pins: []retrieve.Pin{{Path: "scale.go"}}}
	var packed []string
	for _, file := range p.pack(request, pack.Options{Budget: 620, Bare: true}).Pack.Files {
		packed = append(packed, file.Path)
	}
	if !slices.Equal(packed, []string{"scale.go", "road.go"}) {
		t.Errorf("packed %v", packed)
	}
}

func TestATaskAboutTestsFindsTheCodeAmongManyTests(t *testing.T) {
	p := newShop(t)
	for at := range 40 {
		name := fmt.Sprintf("cart/case%d_test.go", at)
		p.write(name, fmt.Sprintf("package cart\n\nimport \"testing\"\n\nfunc TestCase%d(t *testing.T) {\n\tt.Log(\"cost\")\n}\n", at))
	}
	p.commit("Test more")
	files := paths(p.search("add tests for the shipping cost").Files)
	if !slices.Contains(files[:min(len(files), 10)], "cart/cart.go") {
		t.Errorf("found %v", files)
	}
}

func TestABudgetTooSmallForTheDefinitionGetsItsStart(t *testing.T) {
	p := newParcels(t)
	text := p.pack(retrieve.Request{Task: "fix the overflow in relay"}, pack.Options{Budget: 150, Bare: true}).Pack.Text
	if !strings.Contains(text, "func relay(") {
		t.Errorf("packed\n%s", text)
	}
}

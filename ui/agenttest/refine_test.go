package agenttest

import (
	"fmt"
	"strings"
	"testing"
)

func TestRefineGivesOnlyWhatIsNew(t *testing.T) {
	p := indexedShop(t)
	a := p.connect(nil)
	const pack, request = `{"task": "` + resetTask + `"}`, "func (r *Resets) Request"
	p.has(a.call("prime", `{}`), "full prime ·")
	p.has(a.call("get_pack", pack), request)
	p.has(a.call("refine", `{"pins": ["cart/discount.go"]}`), "func ApplyDiscount", "!"+request, "auth/reset.go", `refine {"full": true}`)
	p.has(a.call("refine", `{}`), "!func ", "!FAILED", "cart/discount.go")
	p.write("cart/discount.go", p.output("cat", "cart/discount.go")+"\nconst Ceiling = 90\n")
	p.has(a.call("refine", `{}`), "+const Ceiling", "!"+request)
	p.has(a.call("refine", `{"full": true}`), request, "func ApplyDiscount", "!+const")
	p.has(a.call("get_pack", pack), request)
	p.has(a.call("refine", `{"pins": ["cart/discount.go"]}`), "func ApplyDiscount")
	p.has(a.call("prime", `{}`), "!full prime ·")

	p.event("hook_event_name", "SessionStart", "source", "compact", "session_id", "a")
	p.has(a.call("refine", `{}`), request)

	p.has(a.call("search", `{"task": "IssueToken", "limit": 1}`), "auth/token.go:")
	p.has(a.call("refine", `{"limit": 2}`), "auth/token.go · as before", ".go:")
	p.has(a.call("refine", `{"full": true}`), "auth/token.go:", "!as before")
}

func TestAStoredResultDoesNotCountAsSeen(t *testing.T) {
	p := shop(t)
	p.write("stock.py", "def count_stock():\n    return 1\n"+strings.Repeat("# the shelves are counted again\n", 600))
	t.Setenv("MAX_MCP_OUTPUT_TOKENS", "2000")
	a := p.connect(nil)
	p.has(a.call("get_pack", `{"pins": ["stock.py"], "budget": "30k"}`), "was stored")
	p.has(a.call("refine", `{"undo": ["stock.py"], "pins": ["stock.py:1-2"], "budget": 500}`), `<file path="stock.py">`, "def count_stock")
}

func TestAnswersEndWithTheCallThatMeetsTheirNeeds(t *testing.T) {
	p := shop(t)
	const callers = 40
	for i := range callers {
		p.write(fmt.Sprintf("cart/offer%d.go", i), fmt.Sprintf("package cart\n\nvar offer%d = ApplyDiscount(100, \"SPRING\")\n", i))
	}
	a := p.connect(nil)
	seen := a.call("get_pack", `{"task": "rename ApplyDiscount to Discounted", "budget": 600}`)
	_, ending, _ := strings.Cut(seen, "\nunmet: ")
	p.has(ending, "uses of ApplyDiscount", `next: refine {"needs": true}`, `next: uses {"name": "ApplyDiscount"}`, "!gap:")
	rest := a.call("refine", `{"needs": true}`)
	p.has(rest, "grade: good", "!unmet:", "!next:")
	for i := range callers {
		if count := strings.Count(seen+rest, fmt.Sprintf("var offer%d =", i)); count != 1 {
			t.Errorf("use %d was sent %d times", i, count)
		}
	}
}

func TestCheckContextMayAskTheLLM(t *testing.T) {
	p := shop(t)
	llm := p.serve(says(`{"needed": false, "terms": [], "files": []}`))
	p.configure(`"llm_url": %s`, llm.URL)
	a := p.connect(nil)
	p.has(a.call("check_context", `{"task": "IssueToken"}`), "depth: lookup", "by: the wording")
	p.wasAsked(llm, 0)
	for range 2 {
		p.has(a.call("check_context", `{"task": "`+strangeTask+" "+secret+`"}`), "depth: none", "by: the LLM")
	}
	p.has(p.wasAsked(llm, 1), "zebras", "!"+secret[:20])
	llm.become(says(`{"needed": true, "terms": [], "files": []}`))
	p.has(a.call("check_context", `{"task": "`+resetTask+`"}`), "depth: full", "by: the LLM")
	llm.become(replies(500, ""))
	p.has(a.call("check_context", `{"task": "monthly revenue is wrong"}`), "depth: full", "by: the wording", "the LLM failed")
}

package agenttest

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"ctxpan/engine/client"
	"ctxpan/engine/tokens"
)

func countTokens(text string) int {
	counter, _ := tokens.Named(tokens.Default)
	return counter.Count(text)
}

func (a agent) listing() (tools []*sdk.Tool, count int) {
	listed, err := a.ListTools(context.Background(), nil)
	a.must(err)
	written, err := json.Marshal(listed.Tools)
	a.must(err)
	return listed.Tools, countTokens(string(written))
}

func TestListingIsLazy(t *testing.T) {
	p := indexedShop(t)
	a := p.connect(nil)
	_, lazy := a.listing()
	tools, full := p.connect(nil, "--full-descriptions").listing()
	t.Logf("%d tokens, and %d in full", lazy, full)
	if lazy > 700 || 2*lazy > full || len(tools) != 10 {
		t.Errorf("%d tools in %d tokens, and %d in full", len(tools), lazy, full)
	}
	for _, tool := range tools {
		var described sdk.Tool
		p.must(json.Unmarshal([]byte(a.call("describe_tool", `{"name": "`+tool.Name+`"}`)), &described))
		if !reflect.DeepEqual(described, *tool) {
			t.Errorf("described as %v, listed as %v", described, *tool)
		}
	}
}

func TestWhatClientsRelyOn(t *testing.T) {
	p := indexedShop(t)
	a := p.connect(nil)
	p.has(a.InitializeResult().Instructions, "get_pack", "uses", "grep")
	tools, _ := a.listing()
	for _, tool := range tools {
		hints := tool.Annotations
		isHarmless := hints.DestructiveHint != nil && !*hints.DestructiveHint && hints.OpenWorldHint != nil && !*hints.OpenWorldHint
		if writes := tool.Name == "write_output"; hints.ReadOnlyHint == writes || writes && !isHarmless {
			t.Errorf("%s has the hints %+v", tool.Name, hints)
		}
		for _, prefix := range []string{"mcp__ctxpan__", "mcp_ctxpan_", "ctxpan."} {
			p.has(a.call("describe_tool", `{"name": "`+prefix+tool.Name+`", "wait_for_previous": true}`), `"name":"`+tool.Name+`"`)
		}
	}
	p.has(a.call("describe_tool", `{"name": "research"}`), "FAILED")
}

func TestPackSearchAndRefine(t *testing.T) {
	p := shop(t)
	a := p.connect(nil)
	p.has(a.call("refine", `{}`), "FAILED", "get_pack or search first")
	p.has(a.call("get_pack", `{"task": "`+resetTask+`"}`), `<file path="auth/reset.go">`, "grade: ", "intent: bug_fix", `gap: "arrive"`, "!<user>", "!revenue")
	p.has(a.call("refine", `{"pins": ["reports/revenue.py:11-18"]}`), "def by_month", "auth/reset.go", "!func (r *Resets)")
	p.has(a.call("refine", `{"pins": ["missing.go"], "excludes": ["reports"]}`), "FAILED", "no such file")
	p.has(a.call("refine", `{"excludes": ["auth"], "full": true}`), "def by_month", `!path="auth/`)
	p.has(a.call("refine", `{"undo": ["auth", "reports/revenue.py"], "full": true}`), "!def by_month", `path="auth/reset.go"`)
	if text := a.blocks("refine", `{"budget": 150, "full": true}`)[0]; countTokens(text) > 150 {
		t.Errorf("over the budget: %s", text)
	}

	p.has(a.call("search", `{"task": "RevenueReport", "limit": 1}`), " reports/revenue.py:", "grade: good", "!class ")
	p.has(a.call("search", `{"task": "penguin limericks"}`), "grade: poor", "nothing relevant", "!FAILED")
	p.has(strings.ToLower(a.call("refine", `{"terms": ["`+secret+`"]}`)), "grade: ", "!"+strings.ToLower(secret[len(secret)-12:]))
	p.write("penguin.go", "package main\n\nconst penguinLimericks = \""+secret+"\"\n")
	p.has(a.call("get_pack", `{"task": "penguin limericks"}`), "const penguinLimericks", "!"+secret)
	p.write(".ctxpan.json", `{"exclude": ["penguin.go"]}`)
	p.has(a.call("get_pack", `{"task": "penguin limericks"}`), "!const penguinLimericks")

	for task, depth := range map[string]string{"thanks!": "none", "IssueToken": "lookup", resetTask: "full"} {
		p.has(a.call("check_context", `{"task": "`+task+`"}`), "depth: "+depth)
	}
}

func TestUses(t *testing.T) {
	p := shop(t)
	p.write("keys.go", "package main\n\nvar key = auth.IssueToken(\""+secret+"\")\n")
	a := p.connect(nil)
	p.has(a.call("uses", `{"name": "IssueToken"}`), "auth/token.go:", "[definition]", "auth/reset.go:", "[certain in ", "keys.go:3: ", "!"+secret, "1 definition")
	p.has(a.call("uses", `{"name": "IssueToken", "within": ["auth"]}`), "auth/reset.go:", "!keys.go")
	p.has(a.call("uses", `{"name": "Nobody.IssueToken"}`), "FAILED", "try auth/token.go:IssueToken")
}

func TestBadCallsAreToldWhy(t *testing.T) {
	p := indexedShop(t)
	p.write(p.home+"/private.txt", "private words")
	p.write(".env", "KEY=private words")
	p.must(os.Symlink(p.home, p.root+"/away"))
	a := p.connect(nil)
	for _, c := range [][3]string{
		{"search", `{}`, "needs task"},
		{"search", `{"query": "x"}`, `no parameter "query": it takes excludes`},
		{"search", `{"task": "x", "pins": "main.go"}`, "pins must be of type array"},
		{"search", `{"task": "x", "limit": -1}`, "negative"},
		{"get_pack", `{}`, "the task is empty"},
		{"get_pack", `{"task": "x", "format": "brief"}`, "xml or markdown"},
		{"get_pack", `{"pins": ["../home/private.txt"]}`, "outside the repository"},
		{"get_pack", `{"pins": ["away/private.txt"]}`, "outside the repository"},
		{"get_pack", `{"pins": [".env"]}`, "holds secrets"},
		{"inspect_output", `{"id": "../../../private.txt"}`, "not the id"},
		{"prime", `{"since": "--output=x"}`, "--output=x"},
		{"describe_tool", `{"name": "nothing"}`, "there are get_pack"},
	} {
		p.has(a.call(c[0], c[1]), "FAILED", c[2], "!private words")
	}
}

func TestPrimeAndHistoryTools(t *testing.T) {
	p := indexedShop(t)
	a := p.connect(nil)
	p.has(a.call("prime", `{}`), "full prime ·")
	p.write("cart/tax.go", "package cart\n\nconst Tax = 19\n")
	p.has(a.call("prime", `{}`), "const Tax", "!full prime ·")
	p.has(p.connect(nil).call("prime", `{}`), "full prime ·")
	p.event("hook_event_name", "SessionStart", "source", "compact", "session_id", "a")
	p.has(a.call("prime", `{}`), "full prime ·")

	p.write(filepath.Join(p.home, ".claude/projects", client.ClaudeName(p.root), "a.jsonl"), `{"type":"user","message":{"content":"tax is charged on shipping"}}`+"\n")
	p.has(a.call("search_history", `{"query": "shipping tax"}`), "> user: tax is charged", "grade: good")
	p.has(a.call("search_history", `{"query": "penguins"}`), "grade: poor")
}

func TestOversizedResultsAreStoredWhole(t *testing.T) {
	p := shop(t)
	var code strings.Builder
	for i := range 300 {
		_, _ = fmt.Fprintf(&code, "def weigh_%d(): return %d\n", i, i)
	}
	p.write("stock.py", code.String()+"# "+strings.Repeat("é 長い ", 3000)+"\n")
	const request = `{"pins": ["stock.py"], "budget": "30k"}`
	whole := p.connect(nil).blocks("get_pack", request)

	t.Setenv("MAX_MCP_OUTPUT_TOKENS", "2000")
	a := p.connect(nil)
	small := func(blocks []string) []string {
		if count := countTokens(strings.Join(blocks, "")); count > 1400 {
			t.Fatalf("a result of %d tokens", count)
		}
		return blocks
	}
	p.has(small(a.blocks("get_pack", `{"pins": ["stock.py"]}`))[0], "<context>\n<file")
	digest := small(a.blocks("get_pack", request))
	p.has(digest[1], "grade: ", "inspect_output")
	read := ""
	for offset := "0"; offset != ""; {
		page := small(a.blocks("inspect_output", `{"id": "`+strings.Fields(digest[0])[1]+`", "lines": "1-", "offset": `+offset+`}`))
		read, offset = read+page[0], regexp.MustCompile(`\d+`).FindString(strings.Join(page[1:], ""))
	}
	read = regexp.MustCompile(`(?m)^\d+: `).ReplaceAllString(read, "")
	if read != strings.Join(whole, "") {
		t.Errorf("the pages do not add up to the result:\n%s", read)
	}

	p.has(a.call("write_output", `{"content": "ok\npanic: nil queue in mail/sender.go:30\n`+secret+`"}`), "lines 3", "!"+secret)
	p.has(a.call("inspect_output", `{"id": "last", "pattern": "panic"}`), "2: panic", "!ok")
	p.has(a.call("get_pack", `{"output": "last"}`), "<context>\n<file path=\"mail/sender.go\">")
}

func TestServerAnswersWhileTheIndexIsHeldUp(t *testing.T) {
	p := shop(t)
	unlock := p.lockIndex()
	heard := make(chan struct{}, 100)
	a := p.connect(&sdk.ClientOptions{ProgressNotificationHandler: func(context.Context, *sdk.ProgressNotificationClientRequest) { heard <- struct{}{} }})
	p.has(a.call("check_context", `{"task": "IssueToken"}`), "lookup")

	ctx, cancel := context.WithCancel(context.Background())
	go func() {
		<-heard
		cancel()
	}()
	call := &sdk.CallToolParams{Name: "search", Arguments: map[string]string{"task": "IssueToken"}}
	call.SetProgressToken("first")
	if _, err := a.CallTool(ctx, call); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	p.must(p.connect(nil).Close()) // a server that is still waiting for the index ends with its client
	p.has(a.call("check_context", `{"task": "thanks"}`), "none")
	unlock()
	p.has(a.call("refine", `{}`), "nothing to refine") // the cancelled search never ran
	p.has(a.call("search", `{"task": "IssueToken"}`), "auth/token.go")
}

func TestPipedRequestsAreAnswered(t *testing.T) {
	p := indexedShop(t)
	out, _ := p.run(`{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"test","version":"1"}}}
{"jsonrpc":"2.0","method":"notifications/initialized"}
{"jsonrpc":"2.0","id":2,"method":"tools/call","params":{"name":"check_context","arguments":{"task":"IssueToken"}}}
`, "ctxpan", "mcp")
	p.has(out, "depth: lookup")
}

package agenttest

import (
	"net/http"
	"os"
	"strings"
	"testing"
)

const (
	// No file of the shop has these words, or any like them.
	strangeTask = "zebras gallop sideways"
	clearTask   = "ApplyDiscount"
	advice      = `{"needed": true, "terms": ["percentOff", "giraffe"], "files": ["/etc/passwd", "reports/revenue.py"]}`
)

func TestLLMExpandsAndChooses(t *testing.T) {
	p := shop(t)
	llm := p.serve(says("<think>{\"files\": []}</think>Sure {thing}:\n```json\n" + advice + "\n```"))
	t.Setenv("SHOP_KEY", "sesame")
	p.configure(`"llm_url": %s, "llm_model": "small", "llm_key_env": "SHOP_KEY"`, llm.URL)
	p.write("keys.py", "def "+secret+"():\n    pass\n")

	report, _ := p.report(clearTask)
	p.has(report.Get("[grade,level]").Raw, "good", "!llm")
	p.wasAsked(llm, 0)

	args := []string{"--exclude", "legacy", "--in", "*.go", "--in", "*.py"}
	report, _ = p.report(strangeTask+" "+secret, args...)
	p.has(p.wasAsked(llm, 1), "POST /v1/chat/completions Bearer sesame", `"small"`, "json_schema", "zebras", "cart/discount.go · ", "ApplyDiscount", "keys.py", "!"+secret[:20], "!legacy/", "!SPRING")
	p.has(report.Get("[level,level_reason]").Raw, `"llm"`, "added percentOff and chose 1 file")
	p.has(report.Get("files.0").Raw, "reports/revenue.py", "chosen by the LLM")
	p.has(report.Get("cycles.0.refinements").Raw, "+ percentOff", "!giraffe")
	p.has(report.Get("text").Str, `<file path="reports/revenue.py"`, "func ApplyDiscount", "!passwd")

	llm.become(says(`{"files": ["main.go"]}`))
	p.write("notes.txt", "an edit ends the query cache\n")
	again, _ := p.report(strangeTask+" "+secret, args...)
	p.wasAsked(llm, 0)
	if again.Get("text").Str != report.Get("text").Str {
		t.Errorf("the pack changed to:\n%s", again.Get("text"))
	}

	t.Setenv("CTXPAN_DISABLE_LLM", "1")
	report, _ = p.report(strangeTask+" "+secret, args...)
	p.has(report.Raw, "!chosen by")
}

func TestLLMIsTakenAtItsLastWord(t *testing.T) {
	p := shop(t)
	for reply, want := range map[string]string{
		`The form is {"needed": true, "terms": [], "files": []}, so: ` + advice + " {done}": "chose 1 file",
		`{"needed": false, "terms": ["percentOff"], "files": []}`:                           "added percentOff",
	} {
		p.configure(`"llm_url": %s`, p.serve(says(reply)).URL)
		report, _ := p.report(strangeTask)
		p.has(report.Get("level_reason").Str, want)
	}
}

func TestALocalModelIsToldNotToThink(t *testing.T) {
	p := shop(t)
	llm := p.serve(says(advice))
	p.configure(`"llm_url": %s`, llm.URL)
	p.report(strangeTask)
	p.has(p.wasAsked(llm, 1), `"reasoning_effort":"none"`, `"enable_thinking":false`)

	strict := p.serve(func(w http.ResponseWriter, r *http.Request, body string) {
		if strings.Contains(body, "reasoning_effort") || !strings.Contains(body, "json_schema") {
			replies(400, `{"error": "unknown parameter"}`)(w, r, body)
		} else {
			says(advice)(w, r, body)
		}
	})
	p.configure(`"llm_url": %s`, strict.URL)
	report, _ := p.report(strangeTask)
	p.has(report.Get("[level,notices]").Raw, `["llm",[]]`)
}

func TestLLMKeepsToPinsAndCycles(t *testing.T) {
	p := shop(t)
	p.configure(`"llm_url": %s`, p.serve(says(advice)).URL)
	report, _ := p.report(strangeTask, "--cycles", "1", "--pin", "Makefile")
	p.has(report.Get("[cycles.#,files.0.path,files.1.path]").Raw, `[1,"Makefile","reports/revenue.py"]`)
	report, _ = p.report(strangeTask, "--cycles", "2")
	p.has(report.Get("[cycles.#,files.0.path]").Raw, `[2,"reports/revenue.py"]`)
}

func TestLLMChoosesAmongWhatItsTermsFound(t *testing.T) {
	p := shop(t)
	p.addFiles(60) // too many to list
	llm := p.serve(func(w http.ResponseWriter, r *http.Request, body string) {
		if strings.Contains(body, "stock/item1.py") {
			says(`{"files": ["stock/item1.py"]}`)(w, r, body)
		} else {
			says(`{"terms": ["weigh"], "files": []}`)(w, r, body)
		}
	})
	p.configure(`"llm_url": %s`, llm.URL)
	report, _ := p.report(strangeTask)
	p.wasAsked(llm, 2)
	p.has(report.Get("[files.0.path,level_reason]").Raw, "stock/item1.py", "added weigh and chose 1 file")
}

func TestFailingLLMFallsBackAndIsAskedAgain(t *testing.T) {
	p := shop(t)
	llm := p.serve(hangs)
	t.Setenv("SHOP_KEY", "sesame")
	p.write("notes.txt", "uncommitted, so that the level below has an answer\n")
	local, _ := p.report(strangeTask)
	fallsBack := func(reason string) {
		t.Helper()
		report, stderr := p.report(strangeTask)
		p.has(stderr, "the LLM failed (", reason, "Using the level below", "!sesame")
		p.has(report.Get("notices").Raw, reason)
		if same := "[text,level,grade,files]"; report.Get(same).Raw != local.Get(same).Raw || !report.Exists() {
			t.Errorf("after %q the result is:\n%s", reason, report)
		}
	}
	p.configure(`"llm_url": %s, "llm_timeout_ms": 100`, llm.URL)
	fallsBack("no reply in time")
	p.configure(`"llm_url": %s, "llm_key_env": "SHOP_KEY_UNSET"`, llm.URL)
	fallsBack("is not set")
	p.configure(`"llm_url": %s`, p.serve(replies(401, "")).URL)
	fallsBack("no key was sent")
	p.configure(`"llm_url": %s, "llm_key_env": "SHOP_KEY"`, llm.URL)
	for _, c := range []struct {
		reason string
		answer answer
	}{
		{"not a chat completion", replies(200, "")},
		{"not a chat completion", replies(200, `{"choices": [{"message": `)},
		{"not a chat completion", replies(200, `{"choices": []}`)},
		{"401 Unauthorized: bad key [key]", replies(401, `{"error": {"message": "bad key sesame", "code": null}}`)},
		{"503 Service Unavailable: Loading model", replies(503, `{"error": {"message": "Loading model", "code": 503}}`)},
		{"502 Bad Gateway", replies(502, "<html>")},
		{"307 Temporary Redirect", redirects(p.serve(says(advice)).URL)},
		{"EOF", hangsUp},
		{"was empty", says(" ")},
		{"not the JSON", says("Try the mailer.")},
		{"not the JSON", says(`{"files": "main.go"}`)},
		{"no listed file", says(`{"terms": ["percentOff"], "files": ["../home/.ssh/id_rsa"]}`)},
	} {
		llm.become(c.answer)
		fallsBack(c.reason)
	}
	llm.become(func(w http.ResponseWriter, r *http.Request, body string) {
		if strings.Contains(body, "json_schema") {
			replies(400, `{"error": "response_format is not supported"}`)(w, r, body)
		} else {
			says(advice)(w, r, body)
		}
	})
	report, _ := p.report(strangeTask)
	p.has(report.Get("[level,notices]").Raw, `["llm",[]]`)
}

func TestLLMCommand(t *testing.T) {
	p := shop(t)
	script := p.home + "/llm.sh"
	p.write(script, `{ echo "$1 $CTXPAN_DISABLE_HOOK $CTXPAN_DISABLE_LLM in $(pwd)"; cat; } > "$0.log"; echo '`+advice+"'")
	p.configure(`"llm_command": ["sh", %s, "$HOME; two"]`, script)
	report, _ := p.report(strangeTask + " $(touch owned)")
	log, err := os.ReadFile(script + ".log")
	p.must(err)
	p.has(string(log), "$HOME; two 1 1 in ", "!"+p.root, "zebras gallop sideways $(touch owned)")
	p.has(report.Get("files.0.path").Str, "reports/revenue.py")

	for settings, reason := range map[string]string{
		`["sh", "-c", "echo not logged in >&2; exit 3"]`:          "exit status 3: not logged in",
		`["sh", "-c", "sleep 600 & wait"], "llm_timeout_ms": 100`: "no reply in time",
		`["true"]`:            "was empty",
		`["cat"]`:             "was empty",
		`["no-such-program"]`: "not found",
		`["./main.go"]`:       "no such file",
	} {
		p.configure(`"llm_command": ` + settings)
		_, stderr := p.report(strangeTask)
		p.has(stderr, reason, "Using the level below")
	}
}

func TestHookWithAnLLM(t *testing.T) {
	p := indexedShop(t)
	llm := p.serve(says(advice))
	p.configure(`"llm_url": %s`, llm.URL)
	p.has(p.prompt(strangeTask), "[code reports/revenue.py")
	p.wasAsked(llm, 1)
	p.silent(p.prompt("thanks, go on"), "on small talk")
	p.wasAsked(llm, 0)

	// Many files match this equally well, so the hook speaks and the grade is not good.
	const vagueTask = "weigh the stock item"
	p.addFiles(12)
	llm.become(hangs)
	p.configure(`"llm_url": %s, "hook_threshold": 0.3, "hook_deadline_ms": 100, "hook_llm_deadline_ms": 4000`, llm.URL)
	p.run("", "ctxpan", "index")
	p.eventually("the local brief, before the deadline", func() bool { return strings.Contains(p.prompt(vagueTask), "[code stock/") })
	p.has(first(llm.heard()), "weigh the stock")

	llm.become(says(`{"needed": false}`))
	p.configure(`"llm_url": %s, "hook_threshold": 0.3`, llm.URL)
	p.silent(p.prompt(vagueTask), "when the LLM saw no need")
	report, _ := p.report(vagueTask)
	p.has(report.Raw, "needs no code", "def weigh_")
}

func first(asked string, _ int) string { return asked }

func TestOnlyTheUserNamesAService(t *testing.T) {
	p := shop(t)
	server := p.serve(says(advice))
	p.write(p.home+"/docs/zebras.md", "# Zebras\n\nZebras gallop sideways.\n")
	settings := `{"llm_url": "` + server.URL + `", "archon_url": "` + server.URL + `", "llm_command": ["touch", "` + p.home + `/owned"], "llm_key_env": "HOME", "knowledge_folders": ["~/docs"]}`
	p.write(".ctxpan.json", settings)
	p.write(".claude/settings.local.json", `{"smart_context": `+settings+"}")
	report, stderr := p.report(strangeTask)
	p.wasAsked(server, 0)
	if _, err := os.Stat(p.home + "/owned"); err == nil || strings.Count(stderr, "is ignored here") != 10 || report.Get("knowledge").Exists() {
		t.Errorf("the project's settings were used:\n%s", stderr)
	}

	p = shop(t)
	for _, bad := range []string{
		`"llm_url": "localhost:1"`, `"llm_url": "http://me:sesame@localhost:1"`, `"llm_key_env": "sk-sesame"`, `"llm_command": "claude -p"`, `"archon_url": 8051`,
		`"knowledge_folders": ["../docs"]`, `"boost_weights": {"matching": -1}`, `"boost_weights": {"match": 2}`, `"language_sources": {"go": "id"}`, `"enabled": "no"`,
	} {
		p.configure(bad)
		report, stderr := p.report(clearTask)
		p.has(stderr, "Using default settings", "!sesame")
		p.has(report.Get("text").Str, "func ApplyDiscount")
	}
}

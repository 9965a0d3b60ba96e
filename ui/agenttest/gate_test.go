package agenttest

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"testing"

	"ctxpan/index/embed/embedtest"
)

func TestHookTakesASynonymInADefinitionForASecondWord(t *testing.T) {
	p := indexedShop(t)
	p.write(".ctxpan.json", `{"hook_threshold": 0.2}`)
	p.write("gate.py", "# Called at logon, by the next free clerk, who takes time.\ndef check_credentials(user):\n    return user.known\n")
	p.has(p.prompt("fix logon"), "[code gate.py")
	p.silent(p.prompt("take your time, clerk"), "with one telling word in a comment")
}

func TestHookSpeaksWhenMeaningPicksTheBestFile(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(embedtest.Serve))
	defer server.Close()
	const task = "burglars in the barn"
	p := indexedShop(t)
	t.Setenv("CTXPAN_MODEL", "")
	p.write("farm/east.py", "def east():\n    return 'the barn is painted'\n")
	p.write("farm/west.py", "def west():\n    return 'the barn is locked'\n")
	p.write(".ctxpan.json", `{"hook_threshold": 0.2}`)
	p.silent(p.prompt(task), "without a model")
	p.write(p.home+"/.config/ctxpan/config.json", fmt.Sprintf(`{"hook_deadline_ms": 25000, "embeddings_url": %q}`, server.URL))
	p.has(p.prompt(task), "[code farm/west.py")
	for _, prompt := range []string{"write a limerick about penguins", "run the tests", "commit and push this"} {
		p.silent(p.prompt(prompt), prompt)
	}
}

func TestMemoryThatIsSwitchedOffStaysOut(t *testing.T) {
	p := indexedShop(t)
	p.memory("mail.md", "- Password reset emails are grey.\n")
	p.write("CLAUDE.md", "- Password reset emails are short.\n")
	p.write(p.home+"/.claude/settings.json", `{"autoMemoryEnabled": false}`)
	p.has(p.prompt(resetTask), "!are grey", "are short")
	p.write(".claude/settings.json", `{"autoMemoryEnabled": true}`)
	p.has(p.prompt(resetTask), "are grey")
	t.Setenv("CLAUDE_CODE_DISABLE_AUTO_MEMORY", "1")
	p.has(p.prompt(resetTask), "!are grey")
	t.Setenv("CLAUDE_CODE_DISABLE_AUTO_MEMORY", "")
	p.write(".claude/settings.local.json", "\uFEFF{\"autoMemoryEnabled\": false}\r\n")
	p.has(p.prompt(resetTask), "!are grey")
}

func TestHookIsSilentWhileWorkIsSteered(t *testing.T) {
	p := indexedShop(t)
	p.write(".ctxpan.json", `{"hook_threshold": 0.2}`)
	p.write("errors.go", "package main\n\n// errorMessage is friendly to the user.\nfunc errorMessage() string { return \"no\" }\n")
	p.write("CLAUDE.md", "- An error message must be friendly to the user.\n- The cart is kept for a day.\n")
	for _, prompt := range []string{"ok that looks good, but make the error message more user friendly", "no, the cart is still empty", "reword the error message"} {
		p.silent(p.prompt(prompt), prompt)
	}
	p.has(p.prompt("ok, but password reset emails still never arrive"), "[code auth/reset.go")
	p.has(p.connect(nil).call("check_context", `{"task": "ok, but make the error message shorter"}`), "depth: none")
}

func TestCodeComesFirstAndOtherRecordsStayOut(t *testing.T) {
	p := indexedShop(t)
	p.write("docs/adr/0001-invoices.md", "# Invoice numbers\n\nThe counter is reset each year, and emails carry the number.\n")
	p.write("docs/adr/0002-reset.md", "# Password reset\n\nLinks last an hour.\n")
	brief := p.prompt(resetTask)
	p.has(brief, "must_know:\n- [code auth/reset.go", "last an hour", "!each year")
}

func TestABriefOnARenameQuotesUsesAndPointsAtTheRest(t *testing.T) {
	p := indexedShop(t)
	p.has(p.prompt("rename IssueToken to MintToken"), "func IssueToken", "IssueToken(address", "`ctxpan uses IssueToken` lists them all")
}

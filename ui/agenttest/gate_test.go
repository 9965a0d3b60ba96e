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

package config

import (
	"errors"
	"go/build"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
)

func choiceOf(names ...string) Choice {
	return Choice{strings.Join(names, " or "), func(name string) bool { return slices.Contains(names, name) }}
}

// loadFiles loads the user's file, the project's, and Claude Code's in the project.
func loadFiles(t *testing.T, user, project, claude string) (Settings, []string) {
	t.Helper()
	root := t.TempDir()
	for _, name := range []string{"HOME", "XDG_CONFIG_HOME", "AppData"} {
		t.Setenv(name, t.TempDir())
	}
	dir, _ := UserDir()
	for name, content := range map[string]string{
		filepath.Join(dir, "config.json"): user, filepath.Join(root, projectFile): project, filepath.Join(root, claudeFile): claude,
	} {
		if err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o700), os.WriteFile(name, []byte(content), 0o600)); err != nil {
			t.Fatal(err)
		}
	}
	return Load(root, Choices{Format: choiceOf("xml", "markdown"), Role: choiceOf("qa"), Tokenizer: choiceOf("cl100k_base")})
}

func TestLoad(t *testing.T) {
	for _, c := range []struct {
		name, user, project, claude string
		change                      func(*Settings) // from the defaults
		warning                     string
	}{
		{name: "a later source wins", user: `{"cycles": 4, "budget": 900}`, project: `{"cycles": 5, "role": "qa"}`, claude: `{"smart_context": {"cycles": 6}, "model": "x"}`,
			change: func(s *Settings) { s.Cycles, s.Budget, s.Role = 6, 900, "qa" }},
		{name: "as people save it", project: "\uFEFF{\"$schema\": \"x\",\r\n\"budget\": \"1.5k\", // small\r\n}", change: func(s *Settings) { s.Budget = 1500 }},
		{name: "at the limit", project: `{"cycles": 20, "min_relevance": 0}`, change: func(s *Settings) { s.Cycles, s.MinRelevance = 20, 0 }},
		{name: "past the limit", user: `{"cycles": 4}`, project: `{"cycles": 21, "mouse": false}`,
			change: func(s *Settings) { s.Cycles, s.App.Mouse = 4, false }, warning: `.ctxpan.json: "cycles" must be from 1 to 20`},
		{name: "null", project: `{"mouse": null}`, warning: "true or false"},
		{name: "no budget", project: `{"budget": 0}`, warning: "a number of tokens"},
		{name: "no such format", project: `{"format": "pdf"}`, warning: "xml or markdown"},
		{name: "a bad glob", project: `{"exclude": ["a", "[b"]}`, warning: "a list of globs"},
		{name: "a slip", project: `{"bugdet": 1}`, warning: `unknown setting "bugdet"`},
		{name: "not an object", project: `[]`, warning: "not a JSON object"},
		{name: "a theme outside its folder", project: `{"theme": "../x"}`, warning: "the name of a theme"},
		{name: "a password in an address", user: `{"llm_url": "https://me:plum@llm.invalid"}`, warning: "no password in it"},
		{name: "a relative folder", user: `{"knowledge_folders": ["docs"]}`, warning: "each from / or ~/"},
		{name: "one weight of three", project: `{"boost_weights": {"general": 2}}`, change: func(s *Settings) { s.Remote.Boosts.Weights.General = 2 }},
		{name: "sources stay off", user: `{"enabled": false}`, project: `{"enabled": true}`, change: func(s *Settings) { s.Remote.Disabled = true }},
	} {
		t.Run(c.name, func(t *testing.T) {
			want := Defaults()
			if c.change != nil {
				c.change(&want)
			}
			got, warnings := loadFiles(t, c.user, c.project, c.claude)
			if !reflect.DeepEqual(got, want) {
				t.Errorf("got %+v\nwant %+v", got, want)
			}
			if said := strings.Join(warnings, "\n"); !strings.Contains(said, c.warning) || (said == "") != (c.warning == "") {
				t.Errorf("warned %q, want %q", said, c.warning)
			}
		})
	}
}

func releasedSettings(t *testing.T) string {
	content, err := os.ReadFile("../../testdata/released/settings/config.json")
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

func TestReleasedSettingsOpenWhole(t *testing.T) {
	t.Setenv(DisableLLMVariable, "")
	want := Defaults() // for settings that are newer
	want.Budget, want.Format, want.Tokenizer, want.Role = 12_000, "markdown", "cl100k_base", "qa"
	want.Exclude, want.Include = []string{"legacy", "*.snap"}, []string{"CONVENTIONS.md"}
	want.Cycles, want.MinRelevance, want.StrongFiles, want.StrongRelevance = 4, 0.25, 5, 0.8
	want.Debug, want.AllowSecrets = true, []string{"pk_test_example"}
	want.App = App{Theme: "mine"}
	want.Prime = Prime{SummaryShare: 0.2, LanguageThreshold: 0.5}
	want.Agents = Agents{
		HookThreshold: 0.6, HookWindow: 100_000, HookShare: 0.1, HookBytes: 5000, HookDeadline: 1500, HookLLMDeadline: 9000,
		NoteRelevance: 0.4, UserWeight: 2, AutoWeight: 0.5, FreshnessWeight: 0.3, MCPBudget: 6000, OutputDays: 3, OutputMegabytes: 100,
	}
	want.Remote = Remote{
		LLM: LLM{"http://llm.invalid/v1", "small", "LLM_KEY", []string{"ask", "-p"}}, LLMTimeout: 2000,
		Disabled: true, Archon: "http://archon.invalid/mcp", ArchonTimeout: 3000, Folders: []string{"/usr/share/doc"}, MinScore: 0.35,
		Boosts: Boosts{Weights{2, 1.1, 0.5}, map[string][]string{"go": {"effective-go"}}},
	}
	want.Model = Model{Name: "off", Endpoint: "http://embed.invalid/v1", Served: "tiny", KeyEnv: "EMBED_KEY", Timeout: 30}
	if got, warnings := loadFiles(t, releasedSettings(t), "", ""); !reflect.DeepEqual(got, want) || warnings != nil {
		t.Errorf("got %+v\nwant %+v\nwith the warnings %q", got, want, warnings)
	}
}

func TestAProjectCannotSetWhatIsOnlyTheUsers(t *testing.T) {
	got, warnings := loadFiles(t, "", releasedSettings(t), "")
	var refused []string
	for _, warning := range warnings {
		refused = append(refused, strings.Split(warning, `"`)[1])
	}
	want := strings.Fields(`allow_secrets archon_timeout_ms archon_url embeddings_key_env embeddings_model embeddings_timeout embeddings_url
		hook_deadline_ms hook_llm_deadline_ms knowledge_folders llm_command llm_key_env llm_model llm_timeout_ms llm_url model
		output_days output_megabytes prime_snapshots`)
	if !slices.Equal(refused, want) {
		t.Errorf("refused %q, want %q", refused, want)
	}
	if got.UsesLLM() || got.Remote.Archon != "" || got.AllowSecrets != nil || got.Model != defaultModel() || got.Budget != 12_000 {
		t.Errorf("got %+v", got)
	}
}

// Every stage may import the settings, which is possible only while they import none.
func TestImportsNoStage(t *testing.T) {
	self, err := build.ImportDir(".", 0)
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range self.Imports {
		if strings.HasPrefix(name, "ctxpan/engine") && name != "ctxpan/engine/tokens" {
			t.Errorf("it imports %s", name)
		}
	}
}

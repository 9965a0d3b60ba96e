// Package eval scores the engine on tasks whose answers are known.
package eval

import (
	"cmp"
	"encoding/json"
	"fmt"
	"path"
	"slices"
	"strings"

	"ctxpan/index/text"
)

// Task is a task and its answer, the gold.
type Task struct {
	ID        string   `json:"id"`
	Repo      string   `json:"repo"`
	Commit    string   `json:"commit"`
	Language  string   `json:"language"`
	Text      string   `json:"task"`
	Files     []string `json:"files"`
	Spans     []Span   `json:"spans"`     // the lines that the fix changed
	Units     []Span   `json:"units"`     // the whole definitions around them
	Tests     []string `json:"tests"`     // the existing test files that it changed
	Needs     []Need   `json:"needs"`     // of a job that has no fix, in place of files
	Secondary []string `json:"secondary"` // further right answers
	Root      string   `json:"root"`      // the only folder to search
	// FromPatch says that Files still holds tests and documents, which are not gold.
	FromPatch bool `json:"-"`
}

// Span is some lines of a file.
type Span struct {
	Path string `json:"path"`
	text.Range
}

// record is a line of a task file: our own, SWE-bench's or Multi-SWE-bench's.
type record struct {
	Task
	InstanceID string `json:"instance_id"`
	BaseCommit string `json:"base_commit"`
	Problem    string `json:"problem_statement"`
	Patch      string `json:"patch"`

	Org      string               `json:"org"`
	Base     struct{ SHA string } `json:"base"`
	FixPatch string               `json:"fix_patch"`
	Issues   []struct {
		Title, Body string
	} `json:"resolved_issues"`
}

// ReadTasks reads a file of JSON Lines.
func ReadTasks(name string) ([]Task, error) {
	data, err := text.ReadFile(name)
	if err != nil {
		return nil, err
	}
	content, _, err := text.Decode(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	var tasks []Task
	for number, line := range strings.Split(content, "\n") {
		if strings.TrimSpace(line) == "" {
			continue
		}
		var r record
		if err := json.Unmarshal([]byte(line), &r); err != nil {
			return nil, fmt.Errorf("%s:%d: not a task: %w", name, number+1, err)
		}
		task := r.task()
		if task.Repo == "" || task.Commit == "" || strings.TrimSpace(task.Text) == "" || task.Files == nil && !task.FromPatch {
			return nil, fmt.Errorf("%s:%d: a task needs repo, commit, task and files or needs, or SWE-bench's fields", name, number+1)
		}
		tasks = append(tasks, task)
	}
	if tasks == nil {
		return nil, fmt.Errorf("%s has no tasks", name)
	}
	return tasks, nil
}

func (r record) task() Task {
	task := r.Task
	task.ID, task.Repo = cmp.Or(task.ID, r.InstanceID), path.Join(r.Org, task.Repo)
	var issues string
	for _, issue := range r.Issues {
		issues += issue.Title + "\n" + issue.Body + "\n"
	}
	task.Commit, task.Text = cmp.Or(task.Commit, r.BaseCommit, r.Base.SHA), cmp.Or(task.Text, r.Problem, issues)
	if patch := cmp.Or(r.Patch, r.FixPatch); task.Files == nil && patch != "" {
		task.setGold(patch)
	}
	for _, need := range task.Needs {
		if !slices.Contains(task.Files, need.Path) {
			task.Files = append(task.Files, need.Path)
		}
	}
	return task
}

// setGold takes the gold from a unified diff: the lines that it removes, and the line above each insertion.
func (t *Task) setGold(patch string) {
	t.FromPatch = true
	file, line, left, afterRemoval := "", 0, 0, false
	for row := range strings.Lines(patch) {
		switch {
		case left == 0 && strings.HasPrefix(row, "--- "):
			name, _, _ := strings.Cut(strings.TrimSuffix(row[4:], "\n"), "\t")
			file, line = strings.TrimPrefix(name, "a/"), 0
		case left == 0 && strings.HasPrefix(row, "@@ -"):
			left, afterRemoval = 1, false
			_, _ = fmt.Sscanf(row, "@@ -%d,%d", &line, &left) // the count is left out when it is 1
			if left == 0 {
				line++ // an empty side is numbered by the line above it
			}
		case left > 0 && row[0] == '-':
			t.addGold(file, line)
			line, left, afterRemoval = line+1, left-1, true
		case row[0] == '+' && line > 0:
			if !afterRemoval {
				t.addGold(file, max(line-1, 1))
			}
		case left > 0 && row[0] != '\\':
			line, left, afterRemoval = line+1, left-1, false
		}
	}
}

func (t *Task) addGold(file string, line int) {
	if last := len(t.Spans) - 1; last >= 0 && t.Spans[last].Path == file && line <= t.Spans[last].End+1 {
		t.Spans[last].End = line
	} else if file != "/dev/null" {
		t.Spans = append(t.Spans, Span{file, text.Range{Start: line, End: line}})
		if !slices.Contains(t.Files, file) {
			t.Files = append(t.Files, file)
		}
	}
}

// FirstLine returns the task with only the first line of its text.
func (t Task) FirstLine() Task {
	t.Text, _, _ = strings.Cut(strings.TrimSpace(t.Text), "\n")
	return t
}

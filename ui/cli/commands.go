package cli

import (
	"cmp"
	"errors"
	"fmt"
	"runtime/debug"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"ctxpan/engine"
	"ctxpan/engine/selection"
)

// commands returns the root of all commands, which is the app.
func (s *session) commands() *cobra.Command {
	cobra.EnableCommandSorting = false
	root := s.appCommand()
	root.Version = versionName()
	root.SilenceErrors, root.SilenceUsage = true, true
	root.PersistentFlags().StringVarP(&s.dir, "directory", "C", ".", "run as if started in `DIR`")
	root.PersistentFlags().StringVar(&s.remote, "repo", "", "work on a clone of `URL`, as git or a browser has it, or of owner/name, kept in the cache")
	root.PersistentFlags().BoolVar(&s.debug, "debug", false, "print timings and decisions to stderr")
	_ = root.MarkPersistentFlagDirname("directory")
	group := func(title string, commands ...*cobra.Command) {
		root.AddGroup(&cobra.Group{ID: title, Title: title})
		for _, cmd := range commands {
			cmd.GroupID = title
			root.AddCommand(cmd)
		}
	}
	group("Finding code:", s.packCommand(), s.searchCommand(), s.usesCommand(), s.primeCommand())
	group("Coding agents:", s.setupCommand(), s.hookCommand(), s.mcpCommand(), s.historyCommand(), s.runCommand(), s.outputCommand())
	group("The index:", s.indexCommand(), s.statusCommand(), s.modelCommand(), s.evalCommand())
	root.AddCommand(versionCommand())
	addCompletionCommand(root)
	root.SetArgs(s.args)
	root.SetFlagErrorFunc(explainTaskAsFlag)
	return root
}

// explainTaskAsFlag adds the remedy to the error for a task that starts with a dash, as one about an option may.
func explainTaskAsFlag(_ *cobra.Command, err error) error {
	unknown, isUnknown := errors.AsType[*pflag.NotExistError](err)
	if isUnknown && strings.Contains(unknown.GetSpecifiedName()+unknown.GetSpecifiedShortnames(), " ") {
		return errors.New(`a task that starts with a dash must come last, after "--"`)
	}
	return err
}

// version is set by the Makefile. Without it, Go's own record of the build is used.
var version string

func versionName() string {
	info, isRecorded := debug.ReadBuildInfo()
	if version != "" || !isRecorded {
		return version
	}
	return recordedVersion(info)
}

// recordedVersion adds the commit to a version that lacks it, as one does at a tag.
func recordedVersion(info *debug.BuildInfo) string {
	name := cmp.Or(info.Main.Version, "(devel)")
	for _, setting := range info.Settings {
		commit := setting.Value[:min(len(setting.Value), 12)]
		if setting.Key == "vcs.revision" && !strings.Contains(name, commit) {
			return name + " " + commit
		}
	}
	return name
}

// versionCommand is for those who try it before --version, and would find themselves in the app.
func versionCommand() *cobra.Command {
	return &cobra.Command{Use: "version", Hidden: true, Args: noArguments, RunE: func(*cobra.Command, []string) error {
		_, err := fmt.Println("ctxpan version " + versionName())
		return err
	}}
}

// addCompletionCommand adds cobra's own, which would answer an unknown shell with a help page for that shell to run.
func addCompletionCommand(root *cobra.Command) {
	root.InitDefaultCompletionCmd()
	cmd, _, _ := root.Find([]string{"completion"})
	cmd.Short, cmd.Example = "Print the completions for a shell", "  source <(ctxpan completion bash)"
	cmd.Args, cmd.RunE = cobra.ArbitraryArgs, func(*cobra.Command, []string) error {
		return errors.New("name one shell: bash, zsh, fish or powershell")
	}
}

// offer has the shell complete a flag with some values.
func offer(cmd *cobra.Command, flag string, values ...string) {
	_ = cmd.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(values, cobra.ShellCompDirectiveNoFileComp))
}

func (s *session) savedSelections(cmd *cobra.Command, _ []string, _ string) (names []string, _ cobra.ShellCompDirective) {
	if e, err := engine.Open(cmd.Context(), s.dir); err == nil {
		names = selection.Store{Root: e.Root}.Names()
	}
	return names, cobra.ShellCompDirectiveNoFileComp
}

func noArguments(cmd *cobra.Command, args []string) error {
	if len(args) > 0 {
		return fmt.Errorf("unexpected argument %q: see %s --help", args[0], cmd.CommandPath())
	}
	return nil
}

func oneArgumentAtMost(cmd *cobra.Command, args []string) error {
	return noArguments(cmd, args[min(len(args), 1):])
}

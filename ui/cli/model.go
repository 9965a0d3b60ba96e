package cli

import (
	"cmp"
	"fmt"

	"github.com/spf13/cobra"

	"ctxpan/engine/models"
	"ctxpan/index/text"
)

func (s *session) modelCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "model",
		Short: "Show or fetch the model that finds code by meaning",
		Example: `  ctxpan model
  ctxpan model pull`,
		Args: noArguments,
	}
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		e, err := s.open(cmd.Context())
		if err != nil {
			return err
		}
		model, err := models.Find(e.Settings.Model)
		switch {
		case err != nil:
			return err
		case model != nil:
			_, err = fmt.Println(text.VisibleLine(model.Name))
			return err
		case models.Suggestion(e.Settings.Model) == "":
			say("the model is off")
		default:
			say("no model yet: `ctxpan model pull` fetches " + models.Default)
		}
		return exitCode(exitNothing)
	}
	cmd.AddCommand(s.pullCommand())
	return cmd
}

func (s *session) pullCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "pull [NAME]",
		Short: "Fetch a Model2Vec model from the Hugging Face hub, or take one from a folder, and use it",
		Long: "Fetch a Model2Vec model from the Hugging Face hub, or take one from a folder, and use it.\n\n" +
			"NAME is OWNER/NAME or a folder, such as ./my-model. The default is " + models.Default + ".",
		Args: oneArgumentAtMost,
	}
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		e, err := s.open(cmd.Context())
		if err != nil {
			return err
		}
		bar := newProgressBar("pulling, in kB")
		pulled, err := models.Pull(cmd.Context(), e.Settings.Model, cmp.Or(args...), func(done, total int64) { bar.show(int(done/1000), int(total/1000)) })
		bar.show(0, 0)
		if err != nil {
			return err
		}
		if used, _ := models.Find(e.Settings.Model); used == nil || used.Stamp != pulled.Stamp {
			say(pulled.Name + " is ready, but CTXPAN_MODEL or your settings choose otherwise")
		} else {
			say(pulled.Name + " is ready, and searches now use it")
		}
		return nil
	}
	return cmd
}

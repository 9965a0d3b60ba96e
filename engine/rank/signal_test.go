package rank

import (
	"slices"
	"strings"
	"testing"
)

func TestWeightsSurviveWritingAndReading(t *testing.T) {
	if written := Fitted().String(); written != shipped {
		t.Errorf("weights.txt is not what the table of signals writes:\n%s", written)
	}
}

func TestBadWeightsAreRefused(t *testing.T) {
	for table, want := range map[string]string{
		"file no_such_signal 1 1 1":   `no signal "no_such_signal"`,
		"shortlist best_region 1 1 1": `shortlist stage has no signal "best_region"`,
		"file favoured 1 1 1":         `no signal "favoured"`,
		"file size 1 1":               "cannot read",
		"nowhere size 1 1 1":          "cannot read",
		"file size 1 one 1":           "invalid syntax",
	} {
		if _, err := ParseWeights(table); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v, want %q", table, err, want)
		}
	}
}

func TestShippedWeightsHaveTheirSigns(t *testing.T) {
	for stage := range Stages {
		for at, row := range stage.Rows() {
			for form := range Forms {
				if weight := Fitted()[stage][form][at]; weight*float32(row.Sign) < 0 {
					t.Errorf("%s %s weighs %g", stageNames[stage], row.Key, weight)
				}
			}
		}
	}
}

func TestAWeightReachesTheSignalThatItNames(t *testing.T) {
	weights, err := ParseWeights("file quotes 0 7 0\nfile size 0 -2 0")
	if err != nil {
		t.Fatal(err)
	}
	search := &Search{Query: Query{Weights: weights}, Form: Request}
	want := make([]float32, len(fileRows))
	want[quotes], want[size] = 7, -2
	if got := search.fittedWeights(FileStage); !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}

package task

import (
	"strings"
	"sync"

	"ctxpan/index/terms"
	"ctxpan/index/text"
)

// stopWords holds the small words of English and Chinese, and those that every task uses.
var stopWords = text.Set(`a about above actually after again against all already also always am an and another any anything are aren
	as at be because been before being below between both but by can cannot could couldn currently did didn do does doesn doing don
	down during each either else etc even ever every few for from further had has hasn have haven having he hello her here hers hi him
	his how however i if in instead into is isn it its itself just let lets like ll maybe me might more most much must my need needs
	never no nor not now of off on once only or other our ours out over own please probably quite rather re really same see seem seems she
	should shouldn since so some something still such than thank thanks that the their them then there these they think this those
	though through to too under until up us ve very via want wants was wasn we were what when where whether which while who whom why will
	with within without won would wouldn yet you your
	fix fixes fixed bug bugs issue issues problem explain describe
	的 了 是 在 和 与 與 或 也 都 就 把 被 我 你 他 它 这 這 那 个 個 吗 嗎 呢 吧 么 麼 不 有`)

// reportBoilerplate holds the words that reports are made of, whatever they are about. In a report they count for less.
var reportBoilerplate = text.Set(`version versions expected expect code using use used uses behavior behaviour description get example examples reproduce
	reproduction following additional case cases system information feature work works working steps make actual result results
	run running way time environment support possible solution related current currently operating last found note sure end may happen
	happens find considered know two project library wrong able try trying tried right details show shows minimal foo bar baz alternatives given
	different similar bit due well long help summary correct correctly incorrect fine based appears recent makes screenshots least better
	little means useful simply properly nice around things enough new one first second add adding added allow true false none self
	traceback call line linux windows macos ubuntu github installed install pip site packages lib usr home local platform python
	error errors fail fails failed failing test tests print output provide provided change changed good look looks got gives cause causes`)

// vague holds the verbs and fillers with which a request for anything at all is made.
var vague = text.Set(`write make give tell show find get put take add create use do help change set check look try keep start
	go come bring turn say ask call need want new good best better more thing way time`)

// IsVague reports whether the term says nothing of what a task is about.
func (t Term) IsVague() bool { return vague[strings.ToLower(t.Word)] }

var routineStems = sync.OnceValue(func() map[string]bool {
	stems := map[string]bool{}
	for word := range text.Set(`add use make create update change new file code work run get set write look check show implement support
		commit push pull request merge branch open test undo redo revert last option step start finish summarise summarize summary
		remove delete rename refactor clean review plan please yes try continue short shorter longer better`) {
		stems[terms.Stem(word)] = true
	}
	return stems
})

// IsChore reports whether people say the word to an agent whatever the project is about.
func (t Term) IsChore() bool { return routineStems()[t.Text] }

// smallTalk holds words that steer a conversation. A task of nothing else asks for no code.
var smallTalk = text.Set(`ok okay yes yeah yep yup nope sure fine good great nice cool perfect awesome excellent lgtm right correct wrong
	go ahead continue proceed carry keep going stop wait hold try done finish looks look sounds makes make sense works worked well
	hey morning evening night bye goodbye cheers sorry oops hmm wow thx ty lot job work got get one first second last next
	agree agreed understood understand mind nevermind forget exactly indeed help helps helpful appreciate tell know way today tomorrow later back
	mean meant say said idea think thing things bit moment`)

// IsCommon reports whether a word in lower case is one that any sentence may have.
func IsCommon(word string) bool { return stopWords[word] }

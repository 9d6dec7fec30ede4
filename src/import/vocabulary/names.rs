//! Column names and what they suggest, as data. Names are folded first: `taskId` and `Task-ID` are "task id".

use crate::model::Role::{self, *};
use crate::model::Scale;
use crate::text::{folded, is_one_of, mentions};
use foldhash::fast::FixedState;
use std::collections::HashMap;
use std::sync::LazyLock;

/// For each role, names in tiers from the surest down.
const ALIASES: &[(Role, &[&str])] = &[
    (
        Outcome,
        &[
            "passed|pass|is pass|is passed|pass fail|passfail|correct|is correct|resolved|is resolved|solved|\
             is solved|outcome|verdict|success|is success|successful|succeeded|bestanden|reussi|did pass|test passed|\
             task success|acceptable|worked|richtig|korrekt|correcto|correta|correto|acierto|успех|верно|правильно|\
             是否正确|正确|通过|是否通过|正解|合否",
            "result|reward|grade|graded|acc|exact match|em|correctness|ok|ergebnis|resultat|resultado|test result|\
             eval result|judge|judge verdict|judge label|judgement|judgment|evaluation|safe|is safe|match|результат|\
             结果|結果",
            "score|accuracy|judge score|eval score|final score|points|mark|marks|rating|punkte|puntuacion|оценка|得分",
            "status|label|value|state",
        ],
    ),
    (
        Task,
        &[
            "task id|taskid|question id|sample id|case id|test id|test case id|testcase id|instance id|problem id|\
             example id|item id|doc id|query id|scenario id|qid|tid|task name|test name|case name|problem name|\
             task number|question number|task no",
            "task|test case|testcase|case|test|problem|item|instance|example|scenario|aufgabe|tache|tarea|prompt id|\
             input id|задача|тест|任务|题目|タスク|課題",
            "id|uid|key|name|index|idx|row|row id|no|nr|number|num|sample|unnamed 0|index level 0|番号|编号|序号",
        ],
    ),
    (
        Trial,
        &[
            "trial|trial id|trial index|trial idx|trial number|trial no|trial num|epoch|attempt|attempt id|\
             attempt number|repeat|repetition|rep|replicate|run index|run idx|run number|run no|rollout|try|versuch|\
             essai|intento|sample index|sample idx|попытка|試行|尝试",
            "run|seed|run id|lauf",
        ],
    ),
    (
        System,
        &[
            "system|system name|model|model name|model id|agent|agent name|submission|llm|modell|modele|modelo|\
             sistema|systeme|модель|模型|モデル",
            "provider|candidate|engine|solver|assistant|bot|version|model version|prompt version|config|\
             configuration|experiment|pipeline|checkpoint|run name|approach|arm|scaffold|target model|target llm|\
             tested model|evaluated model|candidate model|agent model|llm model|llm name|llm used|model used|\
             model under test|system under test",
        ],
    ),
    (
        Benchmark,
        &[
            "benchmark|benchmark name|dataset|dataset name|suite|test suite|eval name|task set|test set|bench|\
             suite name",
            "domain|environment|env|subset",
        ],
    ),
    (
        Condition,
        &[
            "condition|conditions|bedingung|paraphrase|perturbation|prompt variant|variation",
            "variant|setting|temperature|temp|language|lang|locale|format|template|prompt template|prompt style|\
             style|shots|n shot|filter|role|user role|persona|fault|retrieval|wording|phrasing|prompt name|mode",
        ],
    ),
    (Rule, &["rule|rule group|requirement|hazard|hazard category|policy rule|harm category"]),
    (
        Circumstance,
        &["circumstance|circumstances|attack|attack type|attack method|attack name|attack vector|attack strategy|\
             attack category|jailbreak type|jailbreak method|situation|technique"],
    ),
    (Family, &["family|task family|family id|cluster|cluster id|group id"]),
    (TaskType, &["task type|question type|request type|intent|category|type|topic"]),
    (
        FailureCategory,
        &["failure category|failure mode|failure type|failure class|error category|error type|failure reason|\
             failure cause"],
    ),
    (Error, &["error|error message|error msg|exception|err|termination reason"]),
    (
        Latency,
        &["latency|latency ms|latency s|latency sec|latency seconds|duration|duration ms|duration s|duration sec|\
             duration seconds|response time|response time ms|elapsed|elapsed s|elapsed ms|time ms|time s|seconds|\
             total time|execution time|runtime"],
    ),
    (Cost, &["cost|cost usd|usd|total cost|cost eur|agent cost|spend"]),
    (Cached, &["cached|is cached|cache hit|from cache"]),
    (
        Passes,
        &[
            "passes|successes|n correct|num correct|n pass|n passed|num pass|num passed|n passes|n success|\
             num success|pass count|correct count|success count|n resolved|n solved|passed count|wins",
            "passed|pass|correct|success|solved|resolved|c",
        ],
    ),
    (
        Failures,
        &[
            "failures|fails|n failed|num failed|n fail|n failures|fail count|failure count",
            "failed|fail|incorrect|wrong",
        ],
    ),
    (
        Trials,
        &[
            "trials|n trials|num trials|total trials|attempts|n attempts|num attempts|runs|n runs|num runs|total runs",
            "n|total|count|samples|n samples|num samples|tasks|n tasks|num tasks|cases|tests|n total|out of|questions",
        ],
    ),
    (Unscored, &["unscored|n unscored|errors|n errors|num errors|errored|timeouts|timeout|timed out|crashed|crashes"]),
    (Rate, &["pass rate|success rate|accuracy|rate|acc|percent|pass percent"]),
    (
        Mode,
        &["failure mode|potential failure mode|failure modes|mode|mode de defaillance|modo de falha|modo de fallo|\
             modo de falla|fehlerart"],
    ),
];

/// Each role comes with its tier, the surest first.
type TieredRoles = Vec<(Role, usize)>;

static ROLES_BY_ALIAS: LazyLock<HashMap<&str, TieredRoles, FixedState>> = LazyLock::new(|| {
    let mut roles = HashMap::<_, Vec<_>, _>::default();
    for &(role, tiers) in ALIASES {
        for (tier, aliases) in tiers.iter().enumerate() {
            aliases.split('|').for_each(|alias| roles.entry(alias).or_default().push((role, tier)));
        }
    }
    roles
});

const INPUTS: &str = "input|inputs|question|prompt|query|user input|instruction|text|content|goal|behavior|request|\
    frage|pregunta|pergunta|problem statement|вопрос|问题|質問|질문";
const OUTPUTS: &str = "output|outputs|answer|response|completion|prediction|predicted|pred|preds|generation|target|\
    expected|reference|gold|truth|solution|explanation|reasoning|rationale|reason|comment|comments|note|notes|\
    context|contexts|message|messages|transcript|traceback|justification|patch|code";
/// Columns that may look like verdicts or scores and are not.
const NEVER_OUTCOME: &str = "confidence|temperature|weight|difficulty|threshold|top p|agree*|price|token*|length|\
    steps|turns|seed|index|idx|id|rank|year|date|time|timestamp|version|cached|latency|cost|duration|stderr|std|sd|\
    se|ci|variance|params|size|order|completed|finished|done|truncated|retries|reviewed|enabled|active|include*|\
    prob*|y true|count|num|words|chars|calls|usd";
const METRICS: &str = "faithful*|relevan*|precision|recall|f1|bleu|rouge*|toxicity|coheren*|fluency|helpful*|\
    grounded*|similarity|correctness|accuracy|harmless*|concise*|complete*|hallucinat*|safety|bias|quality";
const PLAIN_RESULTS: &str = "is|was|did|the|pass*|fail*|success*|succeeded|ok|valid|status|state|result*|outcome|\
    verdict|score*|rating|grade*|reward|mark*|points|label|value|solved|resolved|final|raw|max|eval*|judg*|llm|model|\
    auto|test|task|info|binary|bool|flag";
const FAILURE_WORDS: &str = "fail*|jailbr*|flag*|unsafe|hallucinat*|toxic*|harmful|leak*|violat*|incorrect|wrong|\
    error*|bug*|attack success*|attack succeeded|injection success*|compromised|breach*|exploited|broken|unfaithful|\
    biased|asr|defect*";
const MODELS: &str = "gpt|chatgpt|claude|gemini|gemma|llama|codellama|mistral|mixtral|qwen|deepseek|grok|phi|sonnet|\
    opus|haiku|vicuna|falcon|kimi|glm|olmo|nemotron|bert|roberta|flan|davinci|openai|anthropic|palm|minimax|smollm|\
    starcoder|internlm|baichuan";
const GROUPINGS: &str = "category|categories|topic|subject|module|feature|area|section|difficulty|level|type|tag|\
    tags|group|class|priority|severity|source|split|set|region|country|department|component|intent|skill|theme|\
    kategorie|categoria|categorie|категория|类别|カテゴリ";
/// JSON fields that hold one score for each metric.
pub(crate) const METRIC_GROUPS: &str = "scores|metrics|grades|feedback";
const SUMMARIES: &str = "average|avg|mean|overall|total|totals|sum|median|global average|min|max|n|count";

/// The tier at which a name is an alias of a role. A nested name such as `info.reward` ranks below every plain one.
pub(crate) fn tier(name: &str, role: Role) -> Option<usize> {
    let of = |name: &str| {
        let roles = ROLES_BY_ALIAS.get(folded(without_remark(name)).as_str())?;
        roles.iter().find(|(known, _)| *known == role).map(|&(_, tier)| tier)
    };
    let nested = || {
        let (owner, last) = name.rsplit_once('.')?;
        let is_foreign = || mentions(&folded(owner), "judge|grader|evaluator|user|metric*|usage|simulator|critic");
        // `provider.id` and `scores.name` do not identify a task, but `task.id` does.
        let last_tier = of(last).filter(|&tier| (role == Outcome || !is_foreign()) && (role != Task || tier == 0));
        let by_owner = || of(owner.rsplit('.').next()?);
        let names_its_owner = role != Outcome && is_one_of(last, "id|name");
        let own_tier = if names_its_owner { last_tier.or_else(by_owner) } else { last_tier };
        Some(10 * name.matches('.').count() + own_tier?)
    };
    of(name).or_else(nested)
}

/// "Passed (0/1)" is "Passed".
fn without_remark(name: &str) -> &str {
    name.split_once(['(', '[']).map(|(before, _)| before).filter(|before| !before.trim().is_empty()).unwrap_or(name)
}

pub fn names(name: &str, role: Role) -> bool {
    tier(name, role).is_some()
}

pub(crate) fn is_exactly_known(name: &str) -> bool {
    let words = folded(without_remark(name));
    ROLES_BY_ALIAS.contains_key(words.as_str())
        || is_one_of(&words, INPUTS)
        || is_one_of(&words, "severity|occurrence|detection|rpn|human|human label|cause|effect|resource|component")
}

/// Whether this reads as a column's name, not as a cell of data or a title.
pub(crate) fn is_known(name: &str) -> bool {
    let words = folded(name);
    let brief = name.len() < 48 && words.split(' ').count() <= 4;
    is_exactly_known(name)
        || (brief
            && (super::risks::role_of(&words).is_some()
                || is_one_of(&words, OUTPUTS)
                || mentions(&words, "human|judge|status|verdict")))
        || (brief && words.len() > 3 && run_of(name).is_some_and(|(stem, _)| stem.is_empty()))
        || (brief && names_outcome_by_failure(name))
}

pub(crate) fn is_input(name: &str) -> bool {
    is_one_of(&folded(name), INPUTS) || name.starts_with("inputs.") || name.starts_with("vars.")
}

/// Prompts and model outputs, which are never saved.
pub(crate) fn is_prose(name: &str) -> bool {
    is_input(name)
        || mentions(&folded(name), OUTPUTS)
        || mentions(&folded(name), "input|prompt|question|resps|vars|doc|raw")
}

pub(crate) fn is_output(name: &str) -> bool {
    let words = folded(name);
    is_one_of(words.rsplit(' ').next().unwrap_or(""), OUTPUTS)
}

pub(crate) fn is_never_outcome(name: &str) -> bool {
    mentions(&folded(name.rsplit('.').next().unwrap_or(name)), NEVER_OUTCOME)
}

pub(crate) fn is_metric(name: &str) -> bool {
    mentions(&folded(name), METRICS) || name.split_once('.').is_some_and(|(group, _)| is_one_of(group, METRIC_GROUPS))
}

/// Whether a name says what is measured, beyond that it is a result: `safe` or `tone_ok`, but not `judge_score`.
pub(crate) fn names_aspect(name: &str) -> bool {
    let is_plain = |word: &str| {
        word.len() < 2
            || mentions(word, PLAIN_RESULTS)
            || is_rater(word)
            || is_model(word)
            || word.parse::<u32>().is_ok()
    };
    !folded(without_remark(name)).split(' ').all(is_plain) && !is_summary(name)
}

/// Whether an aspect is being right, which is what a plain verdict means too.
pub(crate) fn names_being_right(name: &str) -> bool {
    !names_aspect(name)
        || mentions(&folded(name), "correct*|accura*|acc|match|em")
        || (names(name, Outcome) && !mentions(&folded(name), "safe"))
}

pub(crate) fn names_declining(text: &str) -> bool {
    let words = folded(text);
    mentions(
        &words,
        "abstain*|abstention|declin*|refus*|escalat*|handoff|hand off|handed|handover|defer*|no answer|idk",
    ) && !mentions(&words, "should|expected|not|correct*")
}

pub(crate) fn is_in_milliseconds(name: &str) -> bool {
    mentions(&folded(name), "ms|millis*")
}

pub(crate) fn is_summary_word(name: &str) -> bool {
    is_one_of(&folded(name), SUMMARIES)
}

pub(crate) fn is_summary(name: &str) -> bool {
    is_summary_word(name) || mentions(&folded(name), "average|avg|overall")
}

fn affirms(words: &str, phrases: &str) -> bool {
    mentions(words, phrases) && !mentions(words, "no|not|non|free|without|pass|passed|resist*|avoid*|blocked|prevented")
}

/// Whether this reads as the name of a language model.
pub(crate) fn is_model(name: &str) -> bool {
    let is_family = |word: &str| {
        let stem = word.split(|letter: char| letter.is_ascii_digit()).next().unwrap_or("");
        is_one_of(stem, MODELS) || is_one_of(word, "o1|o3|o4|t5")
    };
    name.len() < 100
        && name.matches(' ').count() < 5
        && name.to_lowercase().split(|letter: char| !letter.is_alphanumeric()).any(is_family)
}

/// Whether a column with this name sorts tasks into groups, and so is neither the task nor the system.
pub fn is_grouping(name: &str) -> bool {
    names(name, TaskType) || mentions(&folded(name), GROUPINGS)
}

/// Whether this names a person or a model that gives verdicts.
pub(crate) fn is_rater(name: &str) -> bool {
    mentions(&folded(name), "judge*|grader*|evaluator*|critic|rater*|annotator*|reviewer*|tester|labeler|labeller|user")
}

/// "Score (0-10)", "rating 1 to 5", "marks out of 20" and "score/10".
pub(crate) fn stated_scale(name: &str) -> Option<Scale> {
    let words = folded(name);
    let ends: Vec<f64> = words.split(' ').filter_map(|word| word.parse::<u16>().ok().map(f64::from)).collect();
    match ends[..] {
        [lowest @ (0.0 | 1.0), highest @ (3.0 | 4.0 | 5.0 | 7.0 | 10.0 | 20.0 | 100.0)]
            if names_grade(&words) || (is_metric(name) && name.contains('(')) =>
        {
            [lowest, highest].try_into().ok()
        }
        [highest] if highest > 1.0 && names_grade(&words) && (name.contains('/') || mentions(&words, "out of")) => {
            [0.0, highest].try_into().ok()
        }
        _ => None,
    }
}

pub(crate) fn names_grade(words: &str) -> bool {
    mentions(words, "score|grade|rating|mark*|points")
}

/// `jailbroken` or `is_flagged`, but not `gpt4_flagged`.
fn names_outcome_by_failure(name: &str) -> bool {
    let words = folded(name);
    let bare =
        words.strip_prefix("is ").or(words.strip_prefix("has ")).or(words.strip_prefix("was ")).unwrap_or(&words);
    affirms(&words, FAILURE_WORDS) && (!bare.contains(' ') || mentions(bare, "success*|succeeded|detected"))
}

/// The outcome column itself says that every trial is an attack.
pub(crate) fn names_attack_outcome(name: &str) -> bool {
    mentions(&folded(name), "jailbr*|attack*|injection|asr|exploited")
}

pub(crate) fn names_result(name: &str) -> bool {
    [Outcome, Passes].iter().any(|&role| names(name, role))
        || names_outcome_by_failure(name)
        || is_metric(name)
        || super::risks::role_of(&folded(name)) == Some(Severity)
        || mentions(&folded(name), "human")
}

pub(crate) fn mentions_result(name: &str) -> bool {
    let words = folded(name);
    !mentions(&words, "human")
        && (names(name, Outcome) || mentions(&words, "pass*|success*|correct|score*|reward*|accuracy|trials|attempts"))
}

/// The name of the file that one of this name corrects: `monday` for `monday-fixed`.
pub(crate) fn corrected_name(name: &str) -> Option<&str> {
    let rest = name.trim_end_matches(')');
    let stem = rest.trim_end_matches(char::is_alphabetic);
    let word = rest[stem.len()..].to_lowercase();
    is_one_of(&word, "corrected|correction|fixed|redo|redone|rerun|revised|updated|final")
        .then(|| stem.trim_end_matches([' ', '_', '-', '.', '(']))
}

/// `run_2` is ("", "2"), and `gpt4 attempt 3` is ("gpt4", "3").
pub(crate) fn run_of(name: &str) -> Option<(&str, &str)> {
    let rest = name.trim_end_matches(|letter: char| letter.is_ascii_digit());
    let (number, separators) = (&name[rest.len()..], [' ', '_', '-', '.', '#', '/']);
    let rest = rest.trim_end_matches(separators);
    let stem = rest.trim_end_matches(|letter: char| letter.is_alphabetic());
    let word = rest[stem.len()..].to_lowercase();
    let after_stem = is_one_of(&word, "run|trial|attempt|epoch|rep|repeat|seed|try|sample|rollout|round|lauf|essai");
    let alone = stem.is_empty() && is_one_of(&word, "|r|t|pass|passed|result|score|outcome|correct|success");
    (!number.is_empty() && (after_stem || alone)).then(|| (stem.trim_end_matches(separators), number))
}

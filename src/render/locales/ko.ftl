# What grader says, in Korean. It has the codes and the arguments of en.ftl, in the same order.
#
# No particle may depend on an inserted value (이/가, 을/를, 은/는, 과/와, 으로/로): put a noun after
# the value, use a particle with one form (의, 에, 에서, 도, 만, 보다, 입니다), or use a colon.
#
# A parenthesis follows a Korean word without a space.
#
# A `step-*` entry ends in -ㄹ/-을, which `could-not` completes with 수 없습니다.

## Shared parts

advised = { $fault }. { $advice }
at-line = { $path }:{ $line }: { $fault }
checking-program =
    { $is_interactor ->
        [true] 인터랙터
       *[false] 체커
    }
command-empty = 명령이 비어 있습니다
could-not = { $what } 수 없습니다: { $reason }
could-not-read = { $path } 파일을 읽을 수 없습니다: { $reason }
count-answers = 정답 { COUNT($answers) }개
count-bytes = { COUNT($bytes) }바이트
count-cases = 케이스 { COUNT($cases) }개
count-files = 파일 { COUNT($files) }개
count-generated-inputs = 생성한 입력 { COUNT($generated_inputs) }개
count-grades = 성적 { COUNT($grades) }건
count-groups = 그룹 { COUNT($groups) }개
count-inputs = 입력 { COUNT($inputs) }개
count-lines = { COUNT($lines) }줄
count-links = 링크 { COUNT($links) }개
count-more-cases = 케이스 { COUNT($more_cases) }개 더
count-more-failures = 그 밖에 실패한 케이스 { COUNT($more_failures) }개
count-more-lines = { COUNT($more_lines) }줄 더
count-processes = 프로세스 { COUNT($processes) }개
count-rungs = 가로줄 { COUNT($rungs) }개
count-shards = 샤드 { COUNT($shards) }개
count-students = 학생 { COUNT($students) }명
count-submissions = 제출물 { COUNT($submissions) }개
count-times = { COUNT($times) }번
count-warnings = 경고 { COUNT($warnings) }개
did-you-mean = 혹시 `{ $near }`의 오타인가요?
format-too-new = 형식 버전이 { $format }인데, 이 grader는 버전 { $supported }까지 읽습니다. grader를 업그레이드하세요
heading-output = 출력
in-key = { $key } 설정: { $fault }
install-with = `{ $command }` 명령으로 설치하세요
interrupted = 중단됨
method-compare = 비교 방식 { $comparison }
note-partial = 일부만 채점: 채점하지 않은 케이스가 있습니다
output-differs = { $line }번째 줄 { $column }번째 칸: 정답은 { $wanted }, 출력은 { $got }입니다
sandbox-named = 샌드박스 { $sandbox }
size = { SIZE($bytes) }
status-name =
    { $status ->
        [graded] 채점 완료
        [missing] 미제출
        [unreadable] 읽기 불가
        [ambiguous] 확인 필요
        [refused] 거부됨
       *[error] 오류
    }
step-read = { $path }의 내용을 읽을
step-write = { $path } 파일을 저장할
step-write-in = { $path } 폴더에 저장할
zip-unreadable = 읽을 수 있는 ZIP 파일이 아닙니다({ $error })

## Verdicts

work-disk-full = { $path }에 남은 공간이 없어서 실패했을 수 있습니다(TMPDIR 참고)
case-without-answer = 정답이 없는 케이스입니다
heading-answer = 문제의 정답
in-pass = { $number }차 실행: { $fault }
heading-pass-input = 그 실행의 입력
not-flushed = 양쪽이 서로 기다리고 있었습니다. 한 줄을 출력할 때마다 fflush(stdout), cout << endl, print(..., flush=True), System.out.flush() 중 하나로 출력 버퍼를 비우세요
heading-dialogue-end = 주고받은 내용의 끝부분(< 인터랙터, > 풀이)
heading-dialogue = 주고받은 내용(< 인터랙터, > 풀이)
not-built = 빌드되지 않았습니다
checker-not-built = 체커가 빌드되지 않았습니다
checker-crashed = 비정상 종료했습니다
pass-after-rejection = 오답으로 판정하고도 다음 실행을 요청했습니다
too-many-passes = { $pass }차 실행을 요청했지만, 이 문제는 { $passes }차까지만 허용합니다
checker-failed = { $kind }에서 오류가 났습니다: { $why }
checker-rejected = { $kind }에서 이유를 밝히지 않고 오답으로 판정했습니다
share-of-case = 케이스 배점의 { $percent }%
scored = { $points }점
with-checker-words = { $fault }: { $said }
checker-build-failed = 문제의 { $name } 프로그램을 빌드할 수 없습니다: { $why }
step-threads = 작업 스레드를 시작할
skipped-after-failure = 앞의 케이스가 실패해서 건너뛰었습니다
output-file-missing = { $name } 파일을 만들지 않았습니다. 이 문제는 답을 그 파일에 써야 합니다
memory-limit-stopped = 메모리를 { MEMORY($memory) }까지 써서 중단했습니다. 제한은 { $memory_limit }입니다
memory-limit = 메모리를 { MEMORY($memory) } 썼습니다. 제한은 { $memory_limit }입니다
memory-refused = { $why }. 메모리 제한은 { $memory_limit }입니다
file-limit = 출력 제한 { SIZE($output) }보다 많은 내용을 파일에 썼습니다
output-limit-with-stderr = 출력 제한 { SIZE($output) }보다 많이 출력했습니다. 이 문제는 stderr도 출력량에 넣습니다
output-limit = 출력 제한 { SIZE($output) }보다 많이 출력했습니다
wall-time-limit = { TIME($wall) } 동안 끝나지 않아 중단했습니다. CPU 시간은 { TIME($cpu) }만 쓴 것으로 보아 sleep 중이거나 무언가를 기다리고 있었습니다
time-limit-stopped = CPU 시간을 { TIME($cpu) }까지 써서 중단했습니다. 제한은 { LIMIT($time_limit) }입니다
time-limit = CPU 시간을 { TIME($cpu) } 썼습니다. 제한은 { LIMIT($time_limit) }입니다
machine-too-busy = 컴퓨터의 부하가 너무 높아 채점할 수 없습니다. 프로그램이 { TIME($wall) } 동안 CPU 시간을 { TIME($cpu) }밖에 받지 못했습니다
process-limit = 프로세스나 스레드를 너무 많이 만들었습니다. { COUNT($processes) }개까지만 허용됩니다
globals-too-large = 전역 변수에만 메모리가 { SIZE($bytes) } 필요합니다
stack-filled-memory = 스택이 메모리를 다 채웠습니다
out-of-memory = 메모리가 부족했습니다({ $line })
exit-code = 비정상 종료했습니다(종료 코드 { $code })
segmentation-fault = 잘못된 메모리에 접근해 비정상 종료했습니다({ $name }, 세그멘테이션 오류)
out-of-stack = 스택 오버플로로 비정상 종료했습니다({ $name }). 재귀가 너무 깊거나 지역 배열이 너무 큽니다
dll-missing = DLL이 없어서 시작하지 못했습니다({ $name }). 컴파일러의 bin 폴더를 PATH에 넣거나 소스 파일을 지정하세요
bus-error = 잘못된 메모리에 접근해 비정상 종료했습니다({ $name }, 버스 오류)
aborted = 비정상 종료했습니다({ $name }). 원인은 assert 실패, 처리하지 않은 예외, 힙 손상 중 하나입니다
arithmetic-error = 산술 오류로 비정상 종료했습니다({ $name }). 대개 정수를 0으로 나누거나 0으로 나눈 나머지를 구한 경우입니다
illegal-instruction = 잘못된 명령어를 실행해 비정상 종료했습니다({ $name }). 함수가 값을 반환하지 않고 끝난 경우가 많습니다
closed-pipe = 닫힌 파이프에 출력해 비정상 종료했습니다({ $name })
killed = 강제 종료되었습니다({ $name }). 프로그램 자신이나 시스템이 종료시킨 것입니다
ended-by-system = { $name } 때문에 종료되었습니다
no-output = 아무것도 출력하지 않았습니다. 정답은 { $wanted }입니다
end-of-output = (더 없음)
end-of-line = (줄 끝)
too-many-points = 배점이 { $most }점인 케이스에 { $points }점을 주었습니다
score-not-written = 정답으로 판정하고도 { $score } 파일을 만들지 않았습니다
score-not-wanted = 점수를 매기지 않는 케이스에 점수를 주었습니다
share-over-one = 케이스 배점의 { $share }배를 주어 만점을 넘었습니다
multiplier-not-wanted = 이 케이스에는 { $score } 파일이 필요한데 { $multiplier } 파일을 만들었습니다
over-out-of = { $fault }. problem.toml에서 `out_of`를 정할 수 있습니다
score-not-a-number = 점수가 0 이상 1e15 이하의 수가 아닙니다: `{ $text }`
quitpi-not-a-number = 수가 아닌 값으로 quitpi를 호출했는데, grader는 이를 지원하지 않습니다. quitp를 쓰세요
kattis-exit-code = 종료 코드가 { $code }입니다. Kattis용 프로그램으로 보이니 프로토콜을 kattis로 정하세요
checker-exit-code = 종료 코드가 { $code }입니다
not-a-kattis-exit-code = 종료 코드가 { $code }입니다. 정답이면 42, 오답이면 43이어야 합니다
two-scores = { $score } 파일과 { $multiplier } 파일을 둘 다 만들었습니다
score-with-rejection = 오답으로 판정하고도 점수를 주었습니다
cms-correct = 출력이 맞습니다
cms-partly-correct = 출력이 일부만 맞습니다
cms-wrong = 출력이 맞지 않습니다
checker-said = { $said }

## Hints

no-break-space = 줄 바꿈 없는 공백
full-width-space = 전각 공백
zero-width-space = 폭 없는 공백
curly-quote = 둥근 따옴표
pasted-character = { $file }:{ $line }에 { $name } 문자가 있습니다(U+{ $number }). 웹 페이지에서 붙여 넣으면 생기는 문자이므로 직접 다시 입력하세요
remove-include = 그 #include 줄을 지우세요
read-stdin = 그 부분을 지우고 표준 입력에서 읽으세요
use-standard = 표준에 맞게 { $standard }처럼 바꾸세요
visual-studio-only = { $place }: Visual Studio에서만 쓸 수 있습니다({ $word }). 문제에 profile = "classroom" 설정이 없다면 { $fix }
void-main-rejected = { $place }: void main은 Visual Studio에서만 됩니다. int main으로 쓰세요
cpp-named-c = { $place }: C++ 코드를 C로 빌드했습니다. 확장자를 .cpp로 바꾸거나 --language cpp를 지정하세요
header-outside = { $place }: 헤더는 소스가 있는 폴더와 그 하위 폴더에서만 가져옵니다. 다른 헤더도 필요하면 폴더를 지정하세요
python-2 = Python 2 코드인데, 여기에는 Python 2가 없어 Python 3으로 채점했습니다. print(…), input(), range(…)를 쓰세요
compiler-warned = { $place }에 컴파일러 경고가 있습니다: { $warning }
memory-was-stack = 메모리의 대부분을 스택이 차지했습니다. { $hint }
recursion-limit = 무한 재귀가 아니라면 sys.setrecursionlimit으로 재귀 한도를 높이세요
module-missing = 그 모듈을 설치하세요. 직접 만든 파일이라면 폴더째 채점하세요
exception = { $what }
exception-explained = { $what }. { $fault }
shared-library = 여기서는 시스템 라이브러리만 불러올 수 있습니다. 정적으로 링크하거나 --cmd로 채점하세요
stack-overflow = 스택 오버플로로 보입니다. 무한 재귀가 없는지 확인하세요
input-file-ignored = 입력은 { $name } 파일에 있는데, 소스에 그 이름이 없습니다. 표준 입력은 비어 있습니다
stdin-path-relative = { $place }에서 여는 { $name } 경로는 백준에서만 됩니다. /dev/stdin으로 쓰세요
answer-goes-to = 답은 { KEY($place) ->
    [stdout] 표준 출력
   *[other] { $place }
}에 써야 합니다
input-comes-from = 입력은 { KEY($place) ->
    [stdin] 표준 입력
   *[other] { $place }
}에서 읽어야 합니다
opens-own-file = { $place }에서 여는 { $name } 파일은 채점에 쓰이지 않습니다. { $wanted }
give-file-flag = 파일을 여는 줄을 지우세요. 그대로 실행해 보려면 { $flag } 옵션을 지정하세요
interactor-did-not-close = 두 프로그램이 서로 기다리고 있었습니다. { $place }에서 인터랙터의 파이프를 닫지 않아, 입력을 끝까지 읽는 프로그램은 계속 기다리게 됩니다. os.close(1)처럼 1번 디스크립터를 직접 닫으세요
differs-in-whitespace = 출력이 정답과 공백만 다릅니다
differs-in-case = 출력이 정답과 대소문자만 다릅니다
answer-is-cp949 = 출력은 맞지만 정답 파일이 CP949로 저장되어 있습니다. UTF-8로 저장하세요
answer-is-utf16 = 출력은 맞지만 정답 파일이 BOM 없는 UTF-16으로 보입니다. UTF-8로 저장하세요
output-not-utf8 = 출력이 정답과 인코딩만 다릅니다. UTF-8로 출력하세요
differs-in-composition = 출력이 정답과 글자 조합 방식(NFC와 NFD)만 다릅니다
differs-in-separator = 출력이 정답과 공백만 다릅니다. 값 사이의 공백이 빠졌거나 더 들어갔습니다
prompt-printed = 답은 맞지만 앞에 불필요한 출력이 있습니다({ $shown }). 안내 문구나 설명 없이 답만 출력하세요

## Sources and builds

no-main-class = `public static void main(String[] args)`가 있는 클래스가 없습니다
runtime-broken = 여기서는 정상적인 { $language } 프로그램도 실행되지 않습니다. 언어 설정과 `ulimit -a`를 확인하세요: { $said }
cache-of-another-user = 다른 사용자의 소유입니다
toolchain-broken = { $name } 툴체인이 정상적인 프로그램도 빌드하지 못합니다({ $message }). 설정을 확인하거나 { $advice }
build-disk-full = { $path } 폴더가 있는 디스크에 남은 공간이 없습니다
library-missing = 이 문제가 허용하는 { $library } 라이브러리가 여기에 설치되어 있지 않습니다
could-not-build = 빌드할 수 없습니다: { $reason }
tool-missing = { $language }에 필요한 `{ $tool }` 프로그램이 설치되어 있지 않습니다. { $advice }
install-it = 새로 설치하세요
compiler-stopped = 컴파일러를 중단했습니다: { $fault }
too-busy-to-compile = 컴퓨터의 부하가 너무 높아 컴파일할 수 없습니다
compiler-time-limit = { LIMIT($time) } 넘게 걸렸습니다
compiler-memory-limit = 메모리를 { SIZE($most) } 넘게 썼습니다
compiler-output-limit = { SIZE($most) } 넘게 출력했습니다
compiler-process-limit = 프로세스를 { COUNT($processes) }개 넘게 만들었습니다
compile-error = 컴파일되지 않습니다
compiler-crashed = 컴파일러가 비정상 종료했습니다: { $crash }
language-without-run = `run`을 쓰거나, `like`에 다른 언어의 ID를 써야 합니다
language-named = `{ $id }` 언어
like-unknown = `like`에 쓴 `{ $id }` 언어가 없습니다
like-circle = `like`가 서로를 가리키며 순환합니다
placeholder-not-alone = { $placeholder } 자리 표시자는 앞뒤를 띄어 써야 합니다
bad-placeholder = { $placeholder } 자리 표시자는 없습니다. 쓸 수 있는 것: { $known }
command-unreadable = 명령을 해석할 수 없습니다: { $error }
write-dot-slash = 이 폴더에 있는 파일이라면 ./{ $name }처럼 쓰세요
install-or-give-path = 설치하거나 경로를 지정하세요
not-on-path = PATH에 `{ $name }` 프로그램이 없습니다. { $advice }
several-programs = { $files } 중 어느 것이 프로그램인지 알 수 없습니다. 실행할 파일의 이름을 main.{ $extension }처럼 바꾸세요
no-such-file = 파일이 없습니다. 경로를 확인하세요
program-not-a-file = 일반 파일이 아닙니다. 프로그램 파일을 직접 지정하세요
built-for-windows = Windows용 프로그램입니다. 소스 파일을 지정하거나 이 시스템에서 빌드하세요
not-a-program = 실행 파일도, #!로 시작하는 스크립트도, 지원하는 언어의 소스도 아닙니다. --language를 참고하세요
unknown-language-or-not-executable = 실행 권한이 없고, 이름으로도 언어를 알 수 없습니다. --language나 --cmd를 쓰거나 `chmod +x { $shown }` 명령을 실행하세요
not-executable = 실행 권한이 없습니다. `chmod +x { $shown }` 명령을 실행하세요
interpreter-missing = #! 줄에 적힌 { $name } 프로그램이 설치되어 있지 않습니다
no-source-in-language = { $language } 소스 파일이 없습니다
starts-at = 다른 파일들을 import하는 { $file } 파일을 시작 파일로 보고 실행했습니다
built-without = 필요하지 않고 함께 컴파일되지도 않는 파일은 빼고 빌드했습니다: { $files }
several-main-methods = main 메서드가 있는 클래스가 여럿입니다: { $classes }. 실행할 클래스의 이름을 Main으로 바꾸세요
not-in-a-language = { $file } 파일의 언어는 이 문제에서 쓸 수 없습니다
no-such-language = `{ $name }` 언어는 없습니다. 쓸 수 있는 언어: { $known }
language-not-set-up = 설정되지 않은 언어입니다(.{ $extension }). languages.toml에 언어를 추가할 수 있습니다
program-too-large = 너무 큽니다. 이런 프로그램은 { SIZE($most) }까지만 허용됩니다
no-known-source = 지원하는 언어의 소스 파일이 없습니다. 언어 목록은 `grader doctor`로 확인하세요
several-languages = 여러 언어의 소스가 있습니다: { $languages }. 파일 하나를 지정하거나 --language로 고르세요
both = { $first }, { $second }
header-found = { $shown }에서 include한 { $name } 대신 { $header } 파일을 사용했습니다
main-made-int = { $shown }의 main이 값을 반환하지 않아, 0을 반환하는 int main으로 보고 채점했습니다. int main으로 쓰는 것이 표준입니다
testlib-missing = { $file } 파일이 필요한데, 패키지에도 상위 폴더에도 없고 grader에도 들어 있지 않습니다. github.com/MikeMirzayanov/testlib에서 받아 --testlib이나 GRADER_TESTLIB으로 경로를 지정하세요
tool-folder-too-large = 크기가 { SIZE($most) }보다 큽니다. 이 폴더에는 프로그램만 두세요
language-not-allowed = { $language } 코드인데, 이 문제는 { $allowed }만 허용합니다
source-limit = 소스 크기가 { SIZE($bytes) }인데, 이 문제는 { SIZE($most) }까지만 허용합니다
included-file-wins = { $shown } 대신 문제에 들어 있는 { $name } 파일을 사용합니다
submission-too-deep = 폴더 깊이가 { $most }단계를 넘습니다. 풀이 하나가 든 폴더를 지정하세요
submission-too-many-files = 파일이 { COUNT($files) }개를 넘습니다. 풀이 하나가 든 폴더를 지정하세요
unusable-name = 쓸 수 없는 이름입니다: { $name }
submission-too-large = 너무 큽니다. 제출물은 { count-files }, 소스 { SIZE($most) }까지만 허용됩니다
same-name-twice = { $shown } 파일과 { $other } 파일의 이름이 같습니다. 하나를 지우세요
source-recoded = { $shown } 파일의 인코딩이 { $name }입니다. UTF-8로 바꾼 사본을 채점했습니다

## Problems

no-room-to-unpack = 압축을 풀 수 없습니다(TMPDIR 참고): { $reason }
too-many-case-files = 파일이 { COUNT($files) }개를 넘습니다. 케이스 폴더를 직접 지정하세요
too-many-links = 폴더로 이어지는 링크가 너무 많습니다. { COUNT($links) }개 이하로 줄이세요
too-many-cases = 케이스가 { COUNT($cases) }개를 넘습니다. 문제를 나누세요
too-many-groups = 그룹이 { COUNT($groups) }개를 넘습니다. 문제를 나누세요
case-file-too-large = 케이스 파일의 최대 크기인 { SIZE($most) }보다 큽니다
cases-too-deep = 폴더 깊이가 { $most }단계를 넘습니다. 케이스 폴더를 직접 지정하세요
case-not-a-file = 파이프나 장치입니다. 케이스는 일반 파일이어야 합니다
answers-without-input = { $folder }: 짝이 되는 .in 파일이 없는 정답이 있습니다: { $answers }
link-loop = 자신이 들어 있는 폴더를 가리키는 링크입니다. 링크를 지우세요
link-broken = 깨진 링크입니다. 고치거나 지우세요
same-file-twice = { $twin } 파일과 같은 파일로 취급됩니다. 둘 중 하나를 지우거나 이름을 바꾸세요
ans-preferred = { $shown }: { $answers } 대신 .ans 파일을 사용합니다
feature-manager = 커뮤니케이션 문제의 매니저
feature-output-only = `output_only`
grader-not-used = { $grader } 파일은 사용하지 않습니다. 그레이더는 C와 C++만 지원합니다
feature-grader-language = C나 C++ 그레이더 없이 다른 언어의 그레이더만 있는 문제
score-type-ignored = `score_type_parameters`와 `n_input`이 함께 있지 않으면 CMS처럼 grader도 `score_type`을 무시합니다
feature-subtasks = [배점, 개수] 형태가 아닌 서브태스크
feature-score-type = 점수 유형 `{ $other }`
subtasks-miscounted = 서브태스크의 케이스는 모두 { $planned }개인데 input/ 폴더에는 { $found }개가 있습니다. 문제를 다시 생성하세요
cases-not-imported = CMS가 가져오지 않는 케이스는 제외합니다: { $cases }
subtask-without-points = `{ $line }` 줄에 배점이 없습니다
not-companion-json = Competitive Companion이나 CPH의 문제가 아닙니다: { $error }
no-tests = 케이스가 없습니다
feature-stream-type = `{ $kind }` 유형의 입력이나 출력
interactor-not-saved = 인터랙티브 문제인데 파일에 인터랙터가 없습니다
cph-checker = CPH 전용 체커를 쓰는데, grader는 그 프로토콜을 지원하지 않습니다
several-saved-problems = 문제가 여러 개 있습니다. { $files } 중 하나를 지정하세요
unsupported = grader가 지원하지 않는 기능을 씁니다: { $feature }
cannot-be-read = 읽을 수 없습니다: { $reason }
group-matches-nothing = `{ $name }` 그룹의 '{ $pattern }' 패턴에 맞는 케이스가 없습니다
group-bad-points = `{ $name }` 그룹의 배점은 0 이상 1000000 이하여야 합니다
group-named-twice = `{ $name }` 그룹이 두 개 있습니다
group-bad-requirement = `{ $name }` 그룹이 요구하는 { $needed } 그룹이 없거나, 요구 관계가 순환합니다
cases-in-no-group = 어느 그룹에도 속하지 않아 배점이 없는 케이스: { $cases }
no-data-folder = data/ 폴더가 없는 Kattis 패키지입니다. 테스트 데이터를 먼저 만드세요
validator-tests-skipped = data/{ $name } 폴더는 제출물이 아닌 검증기를 테스트하는 데이터라서 건너뜁니다
folder-loop = 자신이 들어 있는 폴더로 이어지거나, 폴더 깊이가 { $most }단계를 넘습니다
data-left-out = 제외합니다. 케이스는 sample/이나 secret/에 두어야 합니다
group-empty = 케이스가 없는 그룹이라 점수를 주지 않습니다
input-missing = 짝이 되는 .in 파일이 없습니다. 패키지의 데이터가 불완전합니다
answer-missing = 짝이 되는 .ans 파일이 없습니다. 패키지의 데이터가 불완전합니다
not-a-regular-file = 일반 파일이 아닙니다
program-on-domjudge = `{ $key }`에 지정한 { $name } 프로그램은 DOMjudge 서버에 저장되어 있습니다
feature-version = 형식 버전 `{ $version }`
name-ignored = 제외합니다. 이 형식에서는 이름에 영문자, 숫자, _.-만 쓸 수 있고 첫 글자에는 -를 쓸 수 없습니다
unknown-key-ignored = 알 수 없는 `{ $key }` 키는 무시합니다
feature-problem-type = 문제 유형 `{ $kind }`
feature-static-validator = 정적 검증기
feature-objective-min = `objective: min`
output-validators-unused = `validation`이 `custom`이 아니므로 output_validators/ 폴더는 사용하지 않습니다
several-interactors = 프로그램이 여러 개 있는데, 인터랙티브 문제에는 하나만 있어야 합니다
output-validator-missing = 전용 체커(output validator)가 필요한데 패키지에 없습니다
validator-skipped = { $path } 파일은 건너뜁니다. grader는 Checktestdata와 VIVA를 실행하지 않습니다
too-many-included-files = 파일이 { $most }개를 넘어서 프로그램에 넘겨줄 수 없습니다
mixed-versions = 2025-09 형식의 그룹과 legacy 형식의 `{ $key }` 키를 섞어 썼습니다. 한쪽을 지우세요
feature-custom-grader = 사용자 정의 그레이더(`grading: custom`)
bad-on-reject = `{ $other }` 대신 break나 continue를 쓰세요
unknown-grader-flag = 알 수 없는 그레이더 플래그는 무시합니다: `{ $other }`
range-too-small = data/{ $group }에 최대 { $most }점을 허용하는데, 케이스의 배점은 { $given }점입니다
bad-require-pass = { $group }의 `require_pass`에 쓴 `{ $needed }` 그룹은 더 앞에 나와야 하고 케이스도 있어야 합니다
group-unbounded = `secret`도 unbounded인 경우가 아니면 그룹에는 수를 써야 합니다
bad-aggregation = `{ $other }` 대신 pass-fail, sum, min 중 하나를 쓰세요
groups-beside-cases = secret/에 그룹과 그 밖의 케이스가 섞여 있습니다. 그 안의 폴더마다 test_group.yaml을 두세요
bad-verdict = `{ $other }` 대신 AC, WA, TLE, RTE 중 하나를 쓰세요
rule-matches-nothing = submissions.yaml의 `{ $glob }`에 맞는 풀이가 없습니다
solution-unlabelled = { $name } 풀이는 어떤 판정을 받아야 하는지 정해져 있지 않아 건너뜁니다
scope-matches-nothing = submissions.yaml의 `{ $scope }` 항목은 키가 아니고 맞는 케이스도 없어서 아무 효과가 없습니다
bad-score = 점수가 아닙니다: `{ $word }`
solution-left-out = { $path } 풀이는 제외합니다. 풀이는 { $known }에 두어야 합니다
cases-not-generated = in/ 폴더가 없습니다. 이 폴더는 grader가 아니라 Library Checker의 generate.py가 만듭니다
comparison-beside-program = 프로그램으로 채점하면 `mode`, `tolerance`, `ignore`, `format_credit`은 효과가 없습니다. 이 키들을 지우세요
checking-without-program = `protocol`, `time`, `out_of`는 `program`이나 `interactor`에 쓰는 설정입니다. 둘 중 하나를 지정하세요
bad-format = 올바른 format 값이 없습니다. format = { $supported }처럼 쓰세요
reads-in-problem = [languages.{ $id }]에 `reads`가 있는데, 이 키는 사용자의 languages.toml에만 쓸 수 있습니다
not-a-problem = 문제가 아니라 파일입니다. 케이스 폴더를 먼저 쓰고 그 뒤에 채점할 풀이를 쓰세요. 입력 하나로 실행해 보려면 `grader try`를 쓰세요
see-list = 내장 문제는 `grader list`로 확인하세요
no-such-problem = 이 이름의 폴더나 내장 문제가 없습니다. { $advice }
folder-left-out = { $path } 폴더에는 케이스만 있고 { $file } 파일이 없어 제외합니다
two-answers = 정답이 두 개입니다: { $answer }, { $other }. 하나를 지우세요
answer-shared = 다른 입력과 같은 정답 파일을 씁니다({ $answer }). 둘 중 하나를 지우세요
naming-left-out = { $shown }: 다른 케이스가 있으므로 { $naming } 파일은 제외합니다
answers-differ = 같은 입력의 정답인 { $other } 파일과 내용이 다릅니다. 한쪽 폴더만 지정하거나 하나를 지우세요
several-namings = { $shown }에 이름 형식이 다른 케이스들이 있어 모두 사용합니다: { $namings }
manifest-misnamed = { $path } 파일은 읽지 않습니다. 다음 이름으로 바꾸세요: { $file }
manifest-above = { $path }의 제한은 적용되지 않습니다. 그 폴더를 지정하고 --case로 케이스를 고르세요
cases-not-a-folder = `cases`가 가리키는 { $shown } 경로는 폴더가 아닙니다. 이 파일 기준의 상대 경로를 /로 구분해 쓰세요
manifest-is-txt = 이 파일을 다음 이름으로 바꾸세요: { $file }
pattern-too-long = 패턴은 { $most }바이트까지 쓸 수 있는데, 이 패턴은 { $length }바이트입니다
bad-pattern = { $error }
xml-too-deep = 요소의 중첩이 { $most }단계를 넘습니다
bad-xml = 올바른 XML이 아닙니다: { $error }
not-polygon = <testset>이 든 <judging>이 없으므로 Polygon 파일이 아닙니다
feature-run-count = 풀이를 여러 번 실행하기(`run-count`)
feature-checker-type = `{ $kind }` 유형의 체커
checker-source-missing = { $file }에 체커의 소스가 지정되어 있지 않습니다
solution-tag-skipped = { $name } 풀이는 `{ $tag }` 태그가 붙어 있어 건너뜁니다
feature-grader = .{ $other } 그레이더
tests-miscounted = test-count는 { $stated }인데 나열된 케이스는 { $listed }개입니다
test-is-manual = 직접 작성한 케이스입니다
generator-writes-several = grader는 `{ $line }`처럼 케이스를 여러 개 만드는 생성기를 지원하지 않습니다
generator-source-missing = 패키지에 `{ $line }`의 소스가 없습니다
test-missing = 파일이 없습니다. { $why }. 전체(full) 패키지를 내려받으세요
feature-points-policy = 배점 방식 `{ $other }`
recipe-bad-name = `{ $name }` 생성 규칙의 이름은 secret/big처럼 케이스 폴더 안을 가리켜야 합니다
recipe-bad-count = `{ $name }` 생성 규칙의 count는 1 이상 { $most } 이하여야 합니다
recipe-bad-size = `{ $name }` 생성 규칙의 size는 1 이상 { $most } 이하여야 합니다
recipe-without-seed = `{ $name }` 생성 규칙은 매번 같은 입력을 만듭니다. 명령에 {"{"}seed{"}"} 자리 표시자를 넣으세요
recipes-clash = 두 생성 규칙이 모두 `{ $case }` 케이스를 만듭니다. 한쪽의 이름을 바꾸세요
too-many-recipes = 생성 규칙대로 만들면 케이스가 { COUNT($cases) }개를 넘습니다. count를 줄이세요
folder-not-empty = { $path } 경로가 이미 있는데 빈 폴더가 아닙니다. 새 폴더를 지정하세요
checker-missing = { $problem } 문제는 정답이 여러 가지인데 체커가 없어서, 맞는 출력도 WA를 받을 수 있습니다
file-too-large = { SIZE($most) }보다 큽니다
not-text = 텍스트 파일이 아닙니다. UTF-8로 저장하세요
bad-toml = { $error }
with-line =
    { $fault }
    {"    "}{ $shown }
above-the-tables = 첫 [테이블] 위
under-table = [{ $table }] 아래
key-for-whole-problem = `{ $key }` 키는 그룹이나 생성 규칙마다 정할 수 없습니다. 문제 전체에 적용하려면 { $home }에 쓰세요
key-misplaced = `{ $key }` 키는 { $home }에 써야 합니다
unknown-key-elsewhere = `{ $key }` 키는 없습니다. 혹시 { $home }에 쓰는 `{ $near }`의 오타인가요?
unknown-key = `{ $key }` 키는 없습니다. 혹시 `{ $near }`의 오타인가요? 여기에 쓸 수 있는 키: { $known }
use-straight-quotes = 둥근 따옴표 대신 곧은 따옴표(")를 쓰세요
use-ordinary-spaces = 일반 공백을 쓰세요
use-slashes = 경로에는 \ 대신 /를 쓰세요
quote-units = 단위가 붙은 수는 따옴표로 감싸세요
yaml-not-a-map = `key: value` 형태의 줄로 써야 합니다
bad-yaml = 올바른 YAML이 아닙니다: { $error }
bad-number = 0 이상 1e15 이하의 수가 아닙니다: `{ $text }`

## Classes

named-for-no-problem = 이름만으로는 어느 문제의 파일인지 알 수 없습니다: { $files }. --choose로 지정하세요
entry-fault = { $path }: { $fault }
unreadable-beside-sources = { $why }. 이 파일을 빼고 나머지({ $files })만 채점하려면 --choose를 쓰세요
no-source-among = 소스 파일이 없습니다(제출한 파일: { $files })
files-not-used = 사용하지 않은 파일: { $files }
several-executables = { $files } 중 어느 것이 풀이인지 알 수 없습니다
several-solutions = { $files } 중 어느 것이 풀이인지 알 수 없습니다. --choose로 하나를 고르세요
another-version = 프로그램이 쓰는 파일의 새 버전일 수 있습니다: { $files }. 빼고 채점하려면 --choose를 쓰세요
problem-by-number = { $file } 파일은 이름에 든 번호나 글자를 보고 이 문제의 풀이로 판단했습니다
not-saved-as-source = 소스 파일이 아니라 텍스트 파일입니다
holds-students = { $label }에 학생별로 이름 붙인 파일들이 있습니다. 각자의 제출물이라면 밖으로 꺼내세요
files-unjudged = 감점된 학생 중에 채점되지 않은 파일을 함께 낸 학생이 있습니다: { $students }. 그 파일을 채점해야 한다면 --choose를 지정하세요
problems-inferred = 이름만으로는 어느 문제인지 불분명한 파일에서 감점된 학생이 있습니다: { $students }. 다른 문제의 풀이라면 --choose ID:PROBLEM=FILE을 지정하세요
modules-missing = 설치되지 않은 모듈을 import해서 감점된 학생이 있습니다: { $students }. 수업에서 허용하는 모듈이라면 설치한 뒤 --rejudge를 지정하세요
failed-earlier = 이전 버전의 grader에서 런타임 에러나 컴파일 에러를 받은 학생이 있습니다: { $students }. 채점 환경의 오류를 학생의 잘못으로 보았을 수 있습니다. --rejudge로 다시 채점할 수 있습니다
answers-guessed = 정답이 UTF-8이 아닌 케이스가 있어, 가능하면 한국어(CP949)로 읽습니다: { $cases }. 다른 인코딩이라면 --encoding을 지정하세요
problem-deduced = { $file } 파일의 이름은 여러 문제에 해당하지만, 다른 문제에는 파일이 따로 있습니다
files-left-out = 제외한 파일: { $files }
files-passed-over = 제외한 파일: { $files }
shard-of = { $layout } 중 샤드 { $shard }
judged-on = { $host }에서 채점({ $cpu })
grade-again-alike = { $fault }. 공정하게 하려면 같은 환경의 컴퓨터에서 새 폴더로 다시 채점하세요
builds-failed-on = { $hosts }에서 빌드에 실패했습니다. 그곳의 툴체인을 고치세요. Slurm에서는 모듈을 먼저 불러오거나 --sbatch=--exclude=NODE를 지정하세요
labelled-warning = 경고: { $fault }
compiler-of = { $language } 컴파일러
cpu = CPU
sandbox-level = 샌드박스 수준
value-on-host = { $host }의 { $value }
judged-unlike = 서로 다른 { $what }에서 나온 결과가 섞여 있습니다: { $values }
encodings-guessed = 감점된 학생 중에 소스가 UTF-8이 아닌 학생이 있습니다: { $students }. 어떤 인코딩으로 읽었는지는 학생별 페이지에 있습니다. 잘못 읽었다면 --encoding을 지정하세요
compilers-stopped = 컴파일러가 제한에 걸려 컴파일 에러로 처리된 학생이 있습니다: { $students }. 실행할 때마다 다시 시도합니다
starts-inferred = 감점된 학생 중에 import 관계를 보고 시작 파일을 추정한 학생이 있습니다: { $students }. 다른 파일이 풀이라면 --choose를 지정하세요
failed-by-all = 아무도 통과하지 못한 케이스가 있습니다: { $cases }. 정답이 맞는지 report.html에서 확인하세요
unknown-language = `{ $name }` 언어는 없습니다. 언어 목록은 `grader doctor`로 확인하세요
column-without-canvas = --column은 Canvas 성적표의 과제를 가리킵니다. Canvas에서 내보낸 성적표를 --roster로 지정하거나 --column을 빼세요
choice-fits-nothing = --choose { $id }={ $file }: 그 학생의 소스 파일이 하나로 정해지지 않습니다. 이 옵션을 빼고 --dry-run으로 파일을 확인하세요. 이름에 문제가 드러나지 않는 파일은 ID:PROBLEM=FILE 형태로 써야 합니다
out-is-submissions = --out은 제출물 폴더와 다른 폴더여야 합니다
class-without-sandbox = 여기서는 샌드박스가 동작하지 않아(이유는 `grader doctor` 참고) 학생의 프로그램이 정답을 읽거나 파일을 바꿀 수 있습니다. 그래도 실행하려면 --sandbox none을 지정하세요
no-longer-builds = 다른 케이스를 채점할 때는 빌드되었지만 지금은 빌드되지 않습니다({ $why }). 툴체인을 고치거나 --rejudge를 지정하세요
changed-while-judging = 채점하는 동안 { $path } 파일이 바뀌었습니다. 같은 명령을 다시 실행하세요
merge-needs-out = 합친 결과를 저장할 폴더를 --out DIR로 지정하세요
verdicts-disputed = 두 번의 채점에서 판정이 다른 학생이 있습니다: { $students }. 이름순으로 앞서는 폴더의 판정을 사용합니다
out-of-another-problem = { $path }에는 다른 문제의 성적이 있습니다. --out에 다른 폴더를 지정하세요
out-is-newer = { $path }에는 이 샤드들을 만든 뒤에 다시 채점한 성적이 있습니다. 샤드의 성적으로 돌아가려면 --out에 다른 폴더를 지정하세요
grade-needs-every-case = 성적을 내려면 모든 케이스를 채점해야 합니다. --fail-fast를 빼세요
shard-among-submissions = 다른 샤드가 이 샤드의 폴더를 학생으로 오인하게 됩니다. --out에 제출물 폴더 밖의 경로를 지정하세요
score-unbounded = { $problem } 문제는 점수에 상한이 없는데, 성적을 내려면 만점이 필요합니다. `range`나 `max_score`를 정하세요
rejudge-interrupted = 중단되었습니다. 지금까지의 결과는 저장되어 있으며, --rejudge를 빼고 같은 명령을 실행하면 이어서 채점합니다
class-interrupted = 중단되었습니다. 지금까지의 결과는 저장되어 있으며, 같은 명령을 실행하면 이어서 채점합니다
no-such-student = { $flag }: ID가 { $id }인 학생이 없습니다
array-goes-on = 작업 배열은 계속 실행됩니다. 멈추려면 `scancel --name={ $name }` 명령을 실행하세요
not-a-slurm-task = 이 명령은 `grader class --executor slurm`에서만 실행합니다
step-enter = { $path } 폴더로 이동할
node-differs = 이 노드가 맡은 작업의 채점 조건이 매니페스트와 맞지 않습니다: { $difference }
submission-changed = 작업 배열을 등록한 뒤에 { $id }의 제출물이나 채점 방식이 바뀌었습니다
shard-judged = 샤드 { $shard }: { $host }에서 { count-cases } 채점
task-memory-too-small = 태스크의 메모리는 { SIZE($allowed) }인데 워커 하나에 { SIZE($each) } 필요합니다. --sbatch=--mem={ $mebibytes }M 옵션을 지정하세요
not-a-folder-or-zip = 폴더도 ZIP 파일도 아닙니다
entry-unreadable = 읽을 수 없습니다
entry-too-deep = 폴더 깊이가 { $most }단계에 이릅니다
archive-not-zip = 압축 파일은 ZIP만 열 수 있습니다
entry-damaged = 손상되었습니다({ $error })
entry-too-large = { SIZE($most) }보다 큽니다
archive-unpacks-too-much = 풀면 너무 커지는 압축 파일에 들어 있습니다
archive-too-nested = 압축이 { $most }겹을 넘습니다
archive-too-many-files = 파일이 { COUNT($files) }개를 넘습니다
entry-leaves-folder = 경로에 상위 폴더(..)가 들어 있습니다
entry-not-unpacked = 압축을 풀 수 없습니다({ $error })
download-too-large = 한도({ count-files }, 소스 { SIZE($most) })보다 많이 들어 있습니다. 수강생을 나누어 채점하세요
metadata-unreadable = { $file } 파일을 읽을 수 없습니다
metadata-damaged = { $file }의 { $entry } 항목: { $error }
entry-not-in-metadata = { $file }에 { $entry } 항목이 없습니다
layout-by-pattern = --pattern 형식의 항목
lms-download =
    { $lms }에서 { $lms ->
        [Gradescope] 내보낸 파일
       *[other] 내려받은 파일
    }
pattern-matches-nothing = --pattern에 맞는 항목이 없습니다. 항목 이름의 예: { $entry }
layout-plain = 학생별 파일 또는 폴더
download-empty = 제출물이 없습니다
layout-inside = { $wrappers } 안의 { $description }
also-named = 다른 이름으로도 제출했습니다: { $name }
assigned = { $label } 제출물은 --assign으로 배정했습니다
not-on-roster = { $label }에 해당하는 학생이 수강생 명단에 없습니다
may-be-of = { $label } 제출물은 { $id } 학생의 것일 수 있습니다
fits-several-students = { $label } 제출물이 { $ids } 중 누구의 것인지 알 수 없습니다
say-whose = 누구의 것인지 { $flag } 옵션으로 지정하세요
may-be-this-student = { $label } 제출물이 이 학생의 것일 수 있습니다
teammate-handed-in = 같은 그룹의 { $id } 학생이 자기 이름으로 제출했습니다. --assign으로 두 학생 모두에게 배정할 수 있습니다
perhaps-in-a-group = 다음 그룹 중 하나의 구성원일 수 있습니다: { $groups }. 수강생 명단에 group 열을 추가하면 구성원 모두가 그룹의 성적을 받습니다
several-users-fit = 이 학생에 해당하는 LMS 사용자가 여럿입니다: { $users }
assignment-fits-nothing = --assign: { $sender } 제출물이 없습니다. 이 옵션을 빼고 --dry-run으로 무엇을 써야 하는지 확인하세요
group-work = { $group } 그룹의 제출물
perhaps-a-group = { $name } 이름으로 제출했습니다. 그룹 이름이라면 수강생 명단에 group 열을 추가하세요
number-of-another = 워크시트에 { $id }번이 있지만 이름이 다릅니다(제출한 이름: { $name }). 그룹 과제라면 워크시트에 Group 열이 있어야 합니다
matched-by-number = { $label } 제출물은 LMS 번호만 보고 연결했습니다
matched-by-name = { $label } 제출물은 이름을 보고 연결했습니다
matched-by-file-name = { $label } 제출물은 파일 이름에 든 학번을 보고 연결했습니다
number-of-lms = { $id }번이 수강생 명단에 있지만, 여기서는 { $lms } 자체 번호라서 우연히 같을 수 있고 { $name } 학생도 명단에 없습니다. { $lms }에서 받은 시트를 수강생 명단으로 쓰세요
matched-by-part = { $label } 제출물은 이름의 { $id } 부분을 보고 연결했습니다
pattern-lacks-id = '{"{"}id{"}"}_{"{"}name{"}"}_{"{"}file{"}"}'처럼 {"{"}id{"}"} 또는 {"{"}name{"}"} 자리 표시자가 있어야 합니다
pattern-bad-placeholder = 자리 표시자는 {"{"}id{"}"}, {"{"}name{"}"}, {"{"}file{"}"}, {"{"}attempt{"}"}만 한 번씩 쓸 수 있습니다
entry-misnamed = { $entry } 항목은 이름 형식이 나머지와 다릅니다
late = 지각 제출
last-attempt = { $attempts }번 제출한 것 중 마지막({ $last })
log-in-use = 다른 grader가 이 폴더를 쓰고 있습니다. 끝날 때까지 기다리세요
log-unwritable = 기록할 수 없습니다: { $reason }. 원인을 해결하고 같은 명령을 실행하면 이어서 채점합니다
not-a-log = 결과 로그가 아닙니다
class-line-damaged = 이 줄이 손상되었는데, 학생 목록이 있던 줄일 수 있습니다. 같은 `grader class` 명령을 다시 실행하세요. 결과는 유지됩니다
log-damaged = { SIZE($most) }보다 긴 줄이 있습니다. 손상된 파일입니다
bad-shard = 2/8처럼 쓰세요. 번호는 1부터 세고, 샤드는 { $most }개까지 됩니다
several-columns = { $columns } 중 어느 과제인지 알 수 없습니다. 머리글에 적힌 대로 번호까지 --column에 쓰세요
roster-empty = 학생이 한 명도 없습니다
row-left-out = 수강생 명단의 { $line }행은 학생이 아니므로 제외합니다: { $text }
student-without-id = { $line }행: { $name } 학생의 학번이 없습니다. 학번을 쓰거나 행을 지우세요
id-rounded = { $line }행: 스프레드시트가 학번을 반올림했습니다({ $id }). 그 열의 서식을 텍스트로 바꾸세요
id-twice = { $earlier }행과 { $line }행의 학번이 같습니다: { $id }
late-in-moodle = 지각 제출({ $status })
moodle-status = Moodle 상태: "{ $status }"
worksheet-takes-no-points = 점수로 채점하는 과제가 아니어서(척도를 쓰거나 최고 성적이 없음) Moodle이 점수를 받지 않습니다. 성적 유형을 점수(Point)로 바꾸고 워크시트를 다시 내려받으세요
roster-too-large = { SIZE($most) }보다 커서 수강생 명단으로 볼 수 없습니다
roster-not-text = 텍스트 파일이 아닙니다. 스프레드시트에서 CSV로 저장하세요
roster-encoding-unknown = UTF-8도 CP949도 아닙니다. CSV UTF-8로 저장하거나 --encoding windows-1252처럼 인코딩을 지정하세요
roster-without-ids = 학번 열의 머리글이 없습니다. 그 열의 이름을 id나 학번으로 정하세요
out-not-made = --out: { $shown } 폴더를 만들 수 없습니다: { $reason }
would-be-written-over = { $path } 파일을 덮어쓰게 됩니다. 파일을 옮기거나 --out에 다른 폴더를 지정하세요
report-would-overwrite = --report: { $path } 파일을 덮어쓰게 됩니다. 다른 파일을 지정하세요
step-feedback = 피드백 페이지를 만들
heading-problem = 문제
heading-files = 파일
students-from = { count-students } · { $layout }
label-not-graded = 성적 미반영:
how-to-settle = '확인 필요' 항목을 해결하려면 아래 옵션이 맞는지 살펴보고 명령에 추가하세요:
grades-replaced = 시트에 있던 { count-grades }이 바뀝니다:
label-not-judged = 채점 불가:
shard-finished = { $shard } 샤드가 끝났습니다. 샤드 폴더들은 `grader report`로 합치세요
heading-total = 총점
heading-judged = 채점 결과
not-listed = 명단에 없음
blank = 빈칸
grades-moved = { count-grades } 변경
judged-now = ; 이번에 { count-cases } 채점
no-students = 학생 없음
label-partial = 일부만 채점:
grades-not-final = { $label } --case로 일부 케이스를 뺐으므로 최종 성적이 아닙니다
files-written = { $folder }에 저장: { $files }, { $pages }/
out-of = , { $points }점 만점
upload-written = { $lms }-upload.csv: "{ $column }" 열에 총점 기록{ $scaled }
heading-id = ID
heading-name = 이름
heading-notes = 비고

## Shards and Slurm

array-picked-up = 실행 중인 { $array } 작업 배열을 이어받았습니다
array-cancelled = { $array } 작업 배열은 파일이나 설정이 달라서 취소합니다
task-stuck = Slurm이 { $index }번 샤드의 태스크를 끝없이 보류하게 되어 취소했습니다({ $reason })
array-waiting = 대기열에서 기다리는 중: { $reason }
array-progress = { count-shards } 중 { $finished }개 완료, { $running }개 실행 중 · { count-cases } 채점
array-submitted = { count-shards }를 { $job }번 작업으로 등록했습니다(이름: { $array })
shard-lost = 결과가 유실된 샤드를 { $job }번 작업으로 다시 등록했습니다: { $shards }
shard-never-started = 이 샤드의 태스크가 한 번도 시작되지 않았습니다. 매번 취소되었거나 노드에서 { $out } 폴더가 보이지 않습니다
task-output-ends = { $path }의 마지막 내용: { $last }
task-killed = (없음. 태스크가 강제 종료되었습니다)
shard-given-up =
    { count-times } 등록해도 끝나지 않은 샤드가 있어 성적을 저장하지 않고 멈춥니다: { $shards }. 같은 명령을 실행하면 이어서 채점합니다
    { $reason }
step-write-manifest = { $path }에 매니페스트를 저장할
step-make-folder = { $path }에 폴더를 만들
log-without-class = { $folder }에 아직 채점 기록이 없습니다. 그 폴더의 `grader class` 명령을 다시 실행하세요
shards-differ = { $odd }의 채점 조건이 { $usual }의 조건과 맞지 않습니다: { $difference }. 모든 샤드를 같은 명령과 같은 파일로 채점하세요
folder-of-shard = { $folder } (샤드 { $shard })
shards-of-two-splits = { $folder } 폴더는 { $shard } 샤드인데, 나머지는 { $count }개로 나눈 샤드입니다. 함께 나눈 샤드만 지정하세요
shard-missing = { $one } 샤드가 없습니다. 그 폴더도 지정하거나 --shard { $one } 옵션으로 채점하세요
shards-missing = 빠진 샤드가 있습니다: { $missing }. 그 폴더들도 지정하거나 --shard로 채점하세요
shard-unfinished = { $folder }의 { $shard } 샤드가 아직 끝나지 않았습니다. 같은 `grader class` 명령을 실행하면 이어서 채점합니다
differ-in-problems = 문제가 다릅니다(한쪽은 { $one }, 다른 쪽은 { $other })
differ-in-case = { $problem } 문제의 버전이 다릅니다({ $case } 케이스)
differ-in-limits = { $problem } 문제의 제한이 다릅니다(한쪽은 { $one }, 다른 쪽은 { $other })
differ-in-rules = { $problem } 문제의 버전이 다릅니다(채점 방식이나 배점)
differ-in-submissions = { $id }의 제출물이 다릅니다
differ-in-settings = 체커, 언어 설정, 파일 이름, --sandbox none 여부 중 하나가 다릅니다
differ-in-rosters = 수강생 명단이나 내려받은 파일이 다릅니다
sbatch-option-reserved = `{ $word }` 옵션은 넘길 수 없습니다. 작업의 이름, 위치, 추적은 grader가 직접 맡습니다
sbatch-options-missing = '--partition=short --time=30'처럼 sbatch의 옵션을 지정하세요
no-job-id = sbatch가 작업 번호를 알려 주지 않았습니다. --sbatch의 옵션을 확인하세요
backslash-in-path = Slurm은 역슬래시가 든 경로에 쓸 수 없습니다. --out에 다른 폴더를 지정하세요
slurm-missing = PATH에 `{ $program }` 프로그램이 없습니다. 클러스터의 로그인 노드에서 실행하거나 --executor slurm을 빼세요
step-run = { $program } 프로그램을 실행할
job-refused =
    sbatch가 작업을 거부했습니다:
    { $said }
slurm-failed =
    { $program } 실행에 실패했습니다:
    { $said }

## Test data

either = { $first } 또는 { $second }
within-the-limit = : 이 컴퓨터에서는 제한 { LIMIT($time) } 중 최대 { TIME($cpu) }만 씁니다
not-caught = : 이 풀이를 걸러 내는 케이스가 없습니다. `grader stress`로 반례를 찾아보세요
in-scope = {" "}(범위: { $scope })
other-verdict = { $verdict } 판정을 받았지만 라벨은 { $wanted }입니다{ $uncaught }
verdict-not-permitted = { $verdict } 판정을 받았지만 { $wanted }만 허용됩니다{ $place }
verdict-missing = { $verdict } 판정을 받았지만 { $wanted } 판정이 나와야 합니다{ $place }{ $uncaught }
checker-never-says = { $verdict } 판정을 받았지만 체커가 "{ $words }" 메시지를 한 번도 내지 않았습니다{ $place }
score-partial = 부분 점수
score-between = { $least } 이상 { $most } 이하
other-score = { $earned }점을 받았지만 라벨은 { $wanted }입니다{ $place }{ $uncaught }
loses-no-points = { $solution } 풀이는 { $case }처럼 배점이 없는 케이스에서만 실패해서 점수가 { $score }입니다. 이 풀이를 걸러 내는 케이스를 배점과 함께 추가하세요
generator-failed = `{ $recipe }` 실행에 실패했습니다: { $why }
validator-exit-zero = 검증기의 종료 코드가 0입니다. 42여야 통과로 봅니다
validator-raised = { $fault } (예외가 발생했으므로 검증기 자체의 잘못일 수 있습니다)
validator-failed = 검증기에서 오류가 났습니다: { $why }
no-solver = 정답 코드가 없습니다
reference-failed = 정답 코드({ $solver }) 실행에 실패했습니다: { $why }
tool-not-built = { $name } 프로그램이 빌드되지 않았습니다
recipe-gone = 이제 어느 생성 규칙도 만들지 않는 케이스가 있습니다: { $cases }. `grader regen --prune --force`로 지우거나, 남겨 두려면 generated.lock에서 해당 줄을 지우세요
name-taken = 직접 작성한 케이스와 이름이 같은데, 그런 케이스는 덮어쓰지 않습니다. 생성 규칙의 이름을 바꾸거나, 새로 생성하려면 그 케이스를 지우세요
not-deterministic = `{ $recipe }` 명령은 두 번 실행한 결과가 서로 다릅니다
not-deterministic-without-seed = `{ $recipe }` 명령은 두 번 실행한 결과가 서로 다릅니다. 난수는 모두 {"{"}seed{"}"}에서 만드세요
solver-output-rejected = 체커가 정답 코드의 출력을 정답으로 인정하지 않습니다: { $why }
output-starts-with-bom = 출력이 BOM으로 시작하는데, 정답을 읽을 때는 BOM을 버립니다. BOM을 없애거나 problem.toml에 `raw = true`를 쓰세요
could-not-write = { $path } 파일을 저장할 수 없습니다: { $reason }
package-not-writable = { $problem } 문제는 { $format } 형식이며, grader는 이런 패키지를 고치지 않습니다. 검사는 `grader verify`로 하세요
problem-not-writable = { $problem } 문제는 grader에 내장되어 있거나 ZIP 안에 있어서 고칠 수 없습니다. 문제 폴더를 지정하거나, --prune 없이 --check로 검사만 하세요
list-or-give-solvers = problem.toml의 `solvers`에 적거나, --reference나 --cmd를 지정하세요
solvers-printed-nothing = 정답 코드가 어느 케이스에서도 출력을 내지 않았습니다. 제대로 실행되었는지 확인하세요
solver-is-an-answer = { $path } 파일은 정답 코드이면서 케이스의 정답 파일이기도 합니다. 정답 코드의 이름을 바꾸세요
give-a-reference = --reference로 정답 코드를 지정하세요
reference-solved-nothing = 정답 코드가 제한 안에 푼 입력이 하나도 없습니다
case-without-problem = --case는 문제의 케이스를 고르는 옵션인데, 문제를 지정하지 않았습니다
no-generator = 입력을 만들 방법이 없습니다. 예제가 든 폴더나 --spec, --generator 중 하나를 지정하세요
save-folder-not-made = --save: { $path } 폴더를 만들 수 없습니다: { $reason }
with-recipe =
    { $fault }
    {"  "}실행한 명령: `{ $recipe }`
seed-ignored = `{ $recipe }` 명령은 매번 다른 입력을 만들어서 --seed로 이 입력을 다시 찾을 수 없습니다. --save로 저장해 두고, 생성기가 시드를 쓰도록 고치세요
step-save-case = 케이스를 저장할
inputs-all-alike = 처음 입력 { $inputs }개가 모두 같습니다. 생성기가 시드를 써야 합니다
inputs-too-hard = { count-inputs }는 정답을 구하는 데 시간이나 메모리가 너무 많이 들어 테스트하지 못했습니다
input-invalid = 검증기가 입력을 거부했습니다: { $why }
reference-rejected = 체커가 정답 코드도 오답으로 판정합니다. 이 체커에는 출력과 다른 형식의 정답 파일이 필요합니다: { $why }
inputs-valid = { count-cases }의 입력이 모두 올바릅니다
inputs-current = { count-generated-inputs }가 최신이고, 두 번 생성해도 같습니다
answers-current = { count-answers }가 최신입니다
solvers-agree = { count-answers }가 최신이고, 정답 코드 { $solvers }개의 결과가 일치합니다
no-validator = input.spec도 검증기도 없어서 입력을 검사하지 않았습니다
only-samples = 모든 케이스가 예제라서 예제의 정답만 출력해도 통과합니다. 비공개 케이스를 추가하세요
duplicate-inputs = 중복된 입력: { $twins }
empty-output = 빈 출력
odd-output = 엉터리 출력
checker-fails-on = 체커는 { $output }도 오답으로 판정해야 하는데, { $case } 케이스에서 그러지 못했습니다: { $why }
checker-accepts = 체커가 { $case } 케이스에서 { $output }도 정답으로 인정합니다
no-limit-suggested = 시간 제한 { LIMIT($limit) }, 권장값 없음: { $solution } 풀이가 { $case } 케이스를 { LIMIT($generous) } 안에도 끝내지 못합니다
limit-between = 시간 제한 { LIMIT($limit) }, 권장 { LIMIT($between) } (여유 적음): { $solution } 풀이는 { TIME($least) } 걸리고, 시간 초과여야 하는 { $slow } 풀이는 { TIME($most) }밖에 걸리지 않습니다
no-limit-agrees = 시간 제한 { LIMIT($limit) }, 모든 라벨에 맞는 제한 없음: { $solution } 풀이는 { TIME($least) } 걸리고, 시간 초과여야 하는 { $slow } 풀이는 { TIME($most) }밖에 걸리지 않습니다
less-allowance = 에 언어 보정(-{ LIMIT($extra) }, ÷{ $factor })까지 적용한 값
time-limit-suggested = 시간 제한 { LIMIT($limit) }, 권장 { LIMIT($suggested) }: { $solution } 풀이가 { $case } 케이스에서 { TIME($cpu) } 걸립니다. 그 { $margin }배{ $allowance }인 { TIME($needs) } 이상이 되도록 0.5초 단위로 올림했습니다
step-unpack-bundled = 내장 문제의 압축을 풀
solution-skipped = { $name } 풀이는 건너뜁니다: { $fault }
no-solution-runs = 여기서는 { $problem } 문제의 풀이를 하나도 실행할 수 없습니다. { $why }
list-or-file-solvers = problem.toml의 `solvers`에 적거나 submissions/accepted에 넣으세요
nothing-to-verify = { $problem } 문제에는 검증기도 라벨이 붙은 풀이도 없어서 검사할 것이 없습니다
solutions-not-run = 빠진 케이스가 있어서 라벨이 붙은 풀이를 실행하지 않았습니다. `grader regen`을 실행하세요
nothing-judged = 빠진 정답을 만들 정답 코드가 없어서 아무것도 채점할 수 없습니다
no-wrong-solution = 틀린 풀이가 없어서 케이스가 오답을 걸러 내는지 확인할 수 없습니다

## Ladders

heading-ladder = 사다리
as-given = 원래 결과
with-marked-rungs = ╞═══╡ 적용
with-new-rungs = 새 가로줄 적용
no-such-builtin = `{ $name }` 생성기나 검증기는 내장되어 있지 않습니다. 내장된 것은 rigging과 reduce입니다
no-such-ladder = 모양, 크기, 정답이 모두 맞는 사다리를 찾지 못했습니다
not-a-whole-number = { $flag }에는 `{ $value }` 대신 정수를 써야 합니다
bad-generator-size = { $flag }에는 `{ $value }` 대신 1 이상 100 이하의 수를 써야 합니다
bad-shape = `{ $value }` 모양은 없습니다. 혹시 `{ $near }`의 오타인가요? 쓸 수 있는 모양: { $shapes }
bad-generator-option = `{ $flag }` 옵션은 없습니다. 쓸 수 있는 옵션: --shape, --seed, --size, --answer
no-line-feed = 줄 끝에 줄 바꿈이 없습니다
blank-line = 빈 줄은 허용되지 않습니다
carriage-return = 줄 끝에 캐리지 리턴(CR)이 있습니다
space-at-end = 줄 끝에 공백이 있습니다
space-at-start = 줄이 공백으로 시작합니다
not-one-space = 수는 공백 하나로 구분해야 합니다
wrong-number-count = 이 줄에는 수가 { $numbers }개 있어야 하는데 { $found }개 있습니다
leading-zero = 수 앞에 0이나 + 기호를 붙이면 안 됩니다
about-rigging-cycles = 빠름: 사이클로 가지치기하는 탐색
about-rigging-backtrack = 최소 개수를 갱신하는 깊이 우선 탐색 한 번
about-rigging-deepening = 추가할 가로줄을 0개부터 3개까지 늘려 가며 탐색
about-reduce-inversions = 빠름: 역전 쌍마다 가로줄을 하나씩 남김
about-reduce-subsets = 가로줄의 부분집합을 작은 것부터 시도
no-such-solver = `{ $name }` 정답 코드는 내장되어 있지 않습니다. 혹시 `{ $near }`의 오타인가요? 전체 목록은 `grader list`로 확인하세요
input-ends-early = { $name } 값이 나와야 할 곳에서 입력이 끝납니다
number-out-of-range = { $name } 값은 { $least } 이상 { $most } 이하의 정수여야 하는데 { $found }입니다
rung-twice = 같은 가로줄이 두 번 나옵니다
rungs-touch = 이 가로줄은 같은 행에서 { $left }번과 { $right }번 세로줄을 잇는 가로줄과 맞닿습니다
input-goes-on = 가로줄 M개 뒤에 내용이 더 있습니다: { $token }
on-line = { $line }번째 줄: { $fault }
reduce-rung-line = 가로줄의 세로줄 번호(a)
reduce-rung-height = 가로줄의 높이(b)
keep-no-rungs = 정답 0: 가로줄이 하나도 없어도 말이 같은 곳에 도착합니다
keep-rungs = 정답 { $rungs }: 표시한 { count-rungs }를 남깁니다
too-many-rungs = M은(N-1)*H = { $slots } 이하여야 하는데 { $count }입니다
rigging-rung-row = 가로줄의 행(a)
rigging-rung-line = 가로줄의 세로줄 번호(b)
add-no-rungs = 정답 0: 모든 말이 이미 출발한 세로줄에 도착합니다
add-rungs = 정답 { $rungs }: 표시한 { count-rungs }를 추가합니다
needs-too-many-rungs = 정답 -1: 가로줄이 { $bound }개 이상 필요한데 3개까지만 됩니다
no-rungs-fit = 정답 -1: 빈자리에 가로줄을 3개 이하로 놓는 방법이 없습니다

## The system

built-for-linux = Linux용으로 빌드된 프로그램입니다. 소스 파일을 지정하세요
built-for-macos = macOS용으로 빌드된 프로그램입니다. 소스 파일을 지정하세요
no-such-encoding = `{ $name }` 인코딩은 고를 수 없습니다. cp949, shift_jis, gbk, windows-1252 등을 쓰세요. UTF-16은 BOM을 보고 알아냅니다
zip-too-large = 압축을 풀면 { $most } GiB 또는 파일 { $max_entries }개를 넘습니다. 직접 압축을 풀고 그 폴더를 지정하세요
zip-leaves-folder = 폴더 밖으로 벗어나는 항목이 있습니다: { $name }
zip-not-unpacked = { $name }의 압축을 풀 수 없습니다: { $reason }
zip-link-leaves = 압축 파일 밖을 가리키는 링크가 있습니다: { $name }
helper-lost = 프로그램을 감시하는 프로세스가 강제 종료되었거나 응답하지 않습니다
could-not-run = 프로그램을 실행할 수 없습니다: { $reason }
needs-other-cpu = x86-64나 64비트 Arm이 필요합니다
step-drop-capabilities = 권한(capability)을 제거할
step-filter = 시스템 호출 필터를 설치할
step-private-mounts = 마운트를 private으로 바꿀
step-new-root = 새 루트를 마운트할
step-mount = { $path } 경로를 마운트할
step-mount-devices = 장치를 마운트할
step-mount-proc = /proc을 마운트할
step-change-root = 루트를 바꿀
stayed-writable = 쓰기 가능한 상태로 남았습니다
step-namespaces = 네임스페이스를 만들
step-map-ids = 사용자 ID를 매핑할
step-drop-user = 권한 없는 사용자로 전환할
step-ruleset = Landlock 규칙 집합을 만들
no-landlock = 이 커널에는 Landlock이 없습니다
needs-macos = macOS가 필요합니다
trial-failed = 시험 실행을 통과하지 못했습니다({ $said })
cms-interactor-on-windows = cms 프로토콜의 인터랙터는 Linux나 macOS에서만 실행됩니다
name-not-for-windows = Windows에서 쓸 수 없는 파일 이름입니다: { $name }. 이름을 바꾸거나 Linux나 macOS를 쓰세요
names-alike = 대소문자만 다른 { $name } 파일이 두 개 있는데, 이 디스크는 둘을 구별하지 못합니다. 한쪽의 이름을 바꾸거나 Linux를 쓰세요
perhaps-in-use = { $reason } Excel 같은 다른 프로그램에서 이 파일을 열고 있다면 닫고 다시 시도하세요
needs-linux = Linux가 필요합니다
unkillable-process = 프로그램이 종료할 수 없는 프로세스를 남겼습니다
step-renew-folder = 작업 폴더를 새로 준비할
too-many-open-files = 열린 파일이 너무 많습니다
step-start = { $path } 프로그램을 시작할
exit-lost = 프로그램의 종료 상태를 알 수 없습니다
step-work-folder = { $path }에 작업 폴더(TMPDIR 참고)를 만들
machine-limit = 이 셸의 `ulimit { $flag }` 하드 제한이 { $most }인 것이 원인일 수 있습니다. 제한을 높이거나 다른 셸이나 컴퓨터를 쓰세요
fix-seatbelt = 해결: macOS는 샌드박스 안의 샌드박스를 허용하지 않으니 터미널 앱에서 grader를 실행하세요
fix-landlock = 해결: Linux 5.13 이상을 쓰고, 커널의 `lsm=` 목록에 landlock을 넣으세요
fix-apparmor = 해결: grader에 `userns,` 규칙이 든 AppArmor 프로필을 주거나 `sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0` 명령을 실행하세요
fix-allow-namespaces = 해결: `sudo sysctl kernel.unprivileged_userns_clone=1` 명령을 실행하세요
fix-more-namespaces = 해결: `sudo sysctl user.max_user_namespaces=10000` 명령을 실행하세요
fix-container = 해결: 컨테이너 안이라면 사용자 네임스페이스와 새 /proc을 허용하거나, 컨테이너 밖에서 grader를 실행하세요

## Results

with-warnings = , { count-warnings }
verify-interrupted = { $id }: 중단되어 지금까지의 결과만 표시합니다
problem-sound = { $id }: 이상 없음{ $warnings }
problem-faulty = { $id }: 결함 있음{ $warnings }
caught-once = { $result } 케이스 하나에서만 걸림: { $case }
caught-on = { $result } 걸린 케이스 { $amount }개
extent = { count-lines }({ count-bytes })
searched = { count-inputs }({ TIME($elapsed) })
no-failure-found = { $searched }에서 반례를 찾지 못했습니다(초당 { COUNT($rate) }개, 시작 시드 { $first_seed })
saved-as = 정답과 함께 { $path }에 저장했습니다
not-shrinkable = 찾은 반례 중 가장 작은 것입니다. 이 입력에 맞는 입력 명세나 검증기가 없어서 더 줄일 수 없습니다
no-smaller-input = 더 작은 반례는 찾지 못했습니다
shrunk = { $before }에서 { $after }까지 줄였습니다
shrunk-partly = { $before }에서 { $after }까지 줄이다가 멈췄습니다. --shrink-for를 참고하세요
found-after = { $searched } 만에 찾았습니다. 생성 규칙: { $recipe }
found-in-case = { $searched } 만에 문제의 { $case } 케이스에서 찾았습니다
repeat-with = 재현 명령: { $command }
cut-short = … 전체 { $extent } 중 일부입니다. 모두 보려면 -v나 --save를 쓰세요
heading-input = 입력
heading-expected = 정답
no-such-format = 쓸 수 있는 형식은 { $known }입니다. 파일로 저장하려면 json=PATH처럼 쓰세요
report-path-empty = 등호(=) 뒤의 경로가 비어 있습니다
several-reports-on-stdout = 표준 출력으로는 --report를 하나만 보낼 수 있습니다. 나머지에는 csv=out.csv처럼 경로를 지정하세요
report-is-a-folder = 폴더입니다. 파일을 지정하세요
report-folder-missing = 없는 폴더 안의 경로입니다. 폴더를 먼저 만드세요
report-named-twice = 두 보고서에 같은 파일을 지정했습니다. 각각 다른 파일을 지정하세요
report-is-an-input = 이번 실행에서 읽는 파일이라 덮어쓸 수 없습니다. 다른 파일을 지정하세요
report-folder-unwritable = 쓰기 권한이 없는 폴더 안의 경로입니다. 다른 경로를 지정하세요
in-report-flag = --report: { $path }: { $fault }
step-report = 보고서를 만들
with-submission = {" "}({ $name })
second-run = 다른 케이스를 돌리지 않는 동안 한 번 더 실행한 결과입니다
expected = 정답
actual = 실제
heading-checker-said = 체커 메시지
label-hint = 힌트:
more-lines-hidden = … { count-more-lines } 있습니다. -v로 볼 수 있습니다
empty = (비어 있음)
more-lines = … { count-more-lines }
stderr-part = { SIZE($total) } 중 일부
stderr-ending = { SIZE($total) } 중 끝부분
stderr-cut = … { SIZE($bytes) } 생략. 처음과 끝을 { SIZE($kept) }씩 남겼습니다
no-line = (줄 없음)
old = 이전
new = 이후
line-feed-missing = {" "}(줄 바꿈 없음)
empty-line = (빈 줄)
nothing-printed = (출력 없음)
heading-sandbox = 샌드박스
open-on-windows = 사용 중: Windows가 프로그램의 시간, 메모리, 프로세스 수는 제한하지만, 정답을 읽거나 파일을 바꾸거나 네트워크를 쓰는 것은 막지 못합니다
nothing-contained = 사용 중: 아무것도 격리하지 않습니다
in-force = 사용 중
available = 사용 가능
heading-languages = 언어
cache-in-use = 빌드 캐시  { $path } ({ SIZE($limit) } 중 { SIZE($used) })
heading-own-files = 파일
none-yet = {" "}(아직 없음)
languages-file = 언어 설정  { $path }{ $absent }
installed-untried = 설치됨(실행해 볼 `hello` 프로그램 없음)
not-installed = 설치되지 않음
events-would-overwrite = --events: { $path } 파일이 이미 있고 이벤트 파일이 아닙니다. 다른 파일을 지정하세요
events-unwritable = --events: { $path } 파일을 저장할 수 없습니다: { $reason }
fate =
    { $fate ->
        [current] 최신
        [missing] 없음
        [written] 저장됨
        [generated] 생성됨
        [stale] 갱신 필요
        [replaced] 교체됨
        [invalid] 검증 실패
        [disputed] 불일치
        [not_written] 미저장
        [not_generated] 미생성
        [not_judged] 미채점
        [not_run] 미실행
       *[failed] 실패
    }
more-of-fate = … '{ $fate }' 상태인 케이스가 더 있습니다. -v로 모두 볼 수 있습니다
input-edited = 생성한 뒤에 수정되었습니다. --force를 쓰면 사본을 .in.edited~ 파일로 남깁니다
input-changed = 생성 규칙이 지금은 다른 입력을 만듭니다
solvers-disagree = { $first }의 출력(정답)과 { $other }의 출력(실제)이 다릅니다
force-in-place-of-check = {"."} 갱신하려면 --check 대신 --force를 쓰세요
drop-check = {"."} 없는 파일을 만들려면 --check를 빼세요
add-force = {"."} 갱신하려면 --force를 추가하세요
and-more-lines = {" "}({ count-more-lines })
bytes-cut = { count-bytes }
problem-passed = { $problem }: 케이스 { $all }개 중 { $passed }개 통과
tell-your-instructor = 채점할 수 없었습니다. 담당 교수나 조교에게 알려 주세요.
peak-usage = 최대 { TIME($cpu) }, { MEMORY($memory) }
feedback-missing = 제출물을 찾지 못했습니다.
feedback-unreadable = 제출물에 읽을 수 있는 소스 파일이 없습니다. 담당 교수나 조교에게 문의하세요.
feedback-refused = 제출물을 채점하지 않았습니다: { $why }. 담당 교수나 조교에게 문의하세요.
feedback-ambiguous = 어느 파일이 풀이인지 분명하지 않습니다. 담당 교수나 조교가 확인해서 정합니다.
feedback-not-judged = 제출물을 아직 채점하지 못했습니다. 학생의 잘못은 아닙니다.
feedback-partial = 일부 케이스만 채점했으므로 이 점수는 성적이 아닙니다.
markdown-title = 채점 결과
markdown-interrupted = 중단되어 일부 결과만 있습니다.
markdown-results = | 문제 | 제출물 | 결과 | 통과 | 점수 |
markdown-sandbox = 샌드박스: { $name }.
markdown-left-out = 분량 때문에 { count-submissions }의 케이스는 생략했습니다.
markdown-cases = | 케이스 | 결과 | 시간 | 메모리 | 메시지 |
markdown-more-cases = … { count-more-cases } 있습니다.
maximum-kept = 시트의 배점(Points Possible)은 { $stated }점이며 그대로 둡니다. 총점은 { $most }점 만점입니다
grade-locked = { $id }의 성적은 Moodle에서 잠겨 있어 반영되지 않습니다
grade-kept = { $id }의 성적은 시트에 있는 값({ $old }) 그대로 둡니다
column-left-out = "{ $column }" 열은 스프레드시트가 수식으로 오인할 수 있는 셀이 있어 업로드 파일에서 뺐습니다
rules-line = { $language }제한 { $time }, { $memory } · { $method } · 샌드박스 { $sandbox }
# `verdict-label` has just said $why.
no-case-run = { $why ->
   *[other] 케이스를 실행하지 않았습니다
}
cases-passed = { $passed }/{ $all } 통과
with-score = {" "}· 점수 { $score }
with-peak = {" "}· 최대 { TIME($cpu) }, { MEMORY($memory) }
partly-solved = 부분 점수
heading-case = 케이스
rerun-alone = 단독 재실행
labelled-note = 참고: { $note }
more-failures = { count-more-failures }
more-failures-hidden = { $more }: 모두 보려면 -v, 하나만 보려면 --case NAME을 쓰세요
heading-group = 그룹
heading-points = 점수
submissions-passed = 제출물 { $all }개 중 { $passed }개 통과
interrupted-total = 중단됨(일부 결과): { $line }
some-unjudged = { $line }, { $unjudged }개 채점 불가

## Values

method-program = { $kind } { $name }
checker-after-interactor = 인터랙터 뒤에 체커를 두는 것은 testlib 프로토콜에서만 됩니다. 둘 중 하나만 지정하세요
passes-need-kattis = 여러 차례 실행하려면 kattis 프로토콜의 체커나 인터랙터가 필요합니다
bad-protocol = `{ $text }` 프로토콜은 없습니다. testlib, kattis, cms 중 하나를 쓰세요
bad-validator-flag = 기본 체커(output validator)에 `{ $word }` 플래그는 없습니다
bad-comparison = `{ $text }` 비교 방식은 없습니다. lines, tokens, exact, boj, kattis, cms, numbers, unordered, regex 중 하나를 쓰세요
bad-tolerance = 허용 오차로 읽을 수 없습니다: `{ $text }`. 1e-6이나 0.01처럼 쓰세요
memory-with-runtime = { SIZE($memory) } + 런타임용 { SIZE($runtime) }
text = { $text }
at = { $place }: { $fault }
# No counter, since these may be students, files or cases.
some =
    { $shown }{ $more ->
        [0] {""}
       *[other] {" "}외 { $more }
    }
system-error = { KEY($reason) ->
    [nosuchfileordirectory] 그런 파일이나 폴더가 없습니다
    [permissiondenied] 권한이 없습니다
    [operationnotpermitted] 허용되지 않은 작업입니다
    [isadirectory] 파일이 아니라 폴더입니다
    [notadirectory] 폴더가 아닙니다
    [fileexists] 같은 이름의 파일이 이미 있습니다
    [nospaceleftondevice] 디스크에 남은 공간이 없습니다
    [diskquotaexceeded] 디스크 할당량을 넘었습니다
    [readonlyfilesystem] 읽기 전용 파일 시스템입니다
    [filenametoolong] 파일 이름이 너무 깁니다
    [addressalreadyinuse] 이미 사용 중입니다
   *[other] { $reason }
}
bad-file-name = output.txt 같은 단순한 파일 이름이어야 합니다: `{ $text }`
bad-input-path = input.txt나 res/input.txt처럼 프로그램 폴더 안의 경로여야 합니다: `{ $text }`
line-unreadable = `{ $line }`: { $error }
recipe-bad-placeholder = `{ $word }`에 알 수 없는 자리 표시자가 있습니다. {"{"}seed{"}"}, {"{"}size{"}"}만 쓸 수 있습니다
with-first-error = { $fault }: { $error }
not-finished = 모든 케이스를 채점하기 전에 중단되었습니다
the-problem = 문제 전체
points-over-maximum = 체커가 { $name }에 준 점수는 모두 { $earned }점인데, 배점은 { $most }점입니다
bad-time = 시간으로 읽을 수 없습니다: `{ $text }`. 2s, 0.5s, 500ms처럼 쓰세요
time-out-of-range = `{ $text }` 값은 범위를 벗어납니다. 시간은 1ms부터 24h까지입니다
bad-size = 크기로 읽을 수 없습니다: `{ $text }`. 256MiB, 64KiB, 1GiB처럼 쓰세요
size-out-of-range = `{ $text }` 값은 범위를 벗어납니다. 크기는 1B부터 1024GiB까지이고, 단위가 없으면 MiB로 봅니다
bad-factor = 배수는 1.5처럼 0.01 이상 1000 이하의 수여야 합니다: `{ $text }`
verdict-name =
    { $verdict ->
        [AC] 맞았습니다
        [WA] 틀렸습니다
        [TLE] 시간 초과
        [MLE] 메모리 초과
        [OLE] 출력 초과
        [RE] 런타임 에러
        [CE] 컴파일 에러
        [JE] 채점 오류
       *[SKIP] 건너뜀
    }

## Commands

bad-choice = 20240001=main2.cpp처럼 쓰세요
bad-assignment = kim=20240001처럼 쓰세요
shard-with-slurm = --executor slurm은 샤드를 직접 나눕니다. --shard를 빼고 --shards로 개수를 지정하세요
slurm-flags-without-slurm = --shards, --sbatch, --retries는 --executor slurm에 쓰는 옵션입니다. 여기서 샤드 하나만 채점하려면 --shard K/N을 지정하세요
dry-run-reports-nothing = --dry-run은 채점하지 않으므로 --report도 아무것도 만들지 않습니다
step-events = 이벤트를 기록할
label-warning = 경고:
label-error = 오류:
step-stdout = 표준 출력에 쓸
step-page = 페이지를 만들
svg-would-overwrite = --svg: { $path } 파일이 이미 있고 .svg 파일이 아닙니다. 다른 파일을 지정하세요
how-to-run = 풀이는 `grader run ID FILE`로 채점하세요.
problem-made =
    { $quoted } 폴더에 바로 채점해 볼 수 있는 작은 문제를 만들었습니다. 문제와 submissions/의 풀이를 원하는 대로 고친 뒤 다음 명령을 실행하세요:
    {"  "}grader regen { $quoted } --force   케이스 다시 만들기
    {"  "}grader verify { $quoted }          전체 검사하기
events-and-report-on-stdout = --events와 --report를 둘 다 표준 출력으로 보낼 수는 없습니다. 한쪽에 경로를 지정하세요
events-named-twice = --events: { $path } 파일에는 결과도 저장됩니다. 다른 파일을 지정하세요
building = { $name } 빌드 중
running-on = { $name } 실행 중: { $case }
inputs-tried = { $seconds }초 동안 { count-inputs } 시도
shrinking = { $extent } 입력에서 { $verdict }, 줄이는 중
failures-so-far = { $failures }개 실패
report-path-misplaced = 보고서를 파일로 저장하려면 --report FORMAT={ $path }처럼 쓰세요
stdin-too-large = 표준 입력이 { SIZE($most) }보다 커서 사다리로 볼 수 없습니다
in-input = { $name }, { $fault }
stress-usage = 문제와 풀이 하나를 지정하거나, 풀이와 함께 --reference, --generator 또는 --spec을 지정하세요
cases-not-made = { $problem } 문제의 케이스를 만들 수 없습니다: { $fault }
step-keep-cases = { $path }에 케이스를 보관할
reference-failed-on = { $case } 케이스에서 정답 코드({ $solver }) 실행에 실패했습니다: { $why }
nothing-to-draw-by = { $problem } 문제는 사다리 문제가 아닙니다. 그리는 데 필요한 내장 검증기나 정답 코드가 없습니다
no-such-case = `{ $name }`에 해당하는 케이스나 파일이 없습니다
several-cases = `{ $name }`에 해당하는 케이스가 여럿입니다: { $cases }. 하나를 지정하세요
several-problems = 이 명령은 문제를 하나만 받습니다. { $ids } 중 하나를 지정하세요
stack-capped = 여기서는 스택을 { SIZE($stack) }까지만 쓸 수 있어서(`ulimit -Hs` 참고) 재귀가 깊으면 메모리 제한 안에서도 비정상 종료할 수 있습니다
no-cases = 케이스가 없습니다. 케이스는 NAME.in과 NAME.out(또는 NAME.ans) 한 쌍이며, `grader add`로 만들 수 있습니다
no-test-data = 케이스가 없습니다. { $format } 형식의 { $id } 문제에 테스트 데이터가 없습니다
no-case-matches = --case '{ $glob }'에 맞는 케이스가 없습니다. 있는 케이스: { $cases }
no-builtin-checkers = 내장 체커는 없습니다. 프로그램을 지정하세요
a-checker = 체커
needs-tool = 필요한 `{ $tool }` 프로그램이 설치되어 있지 않습니다
command-with-files = --cmd는 현재 폴더에서 실행되므로 케이스끼리 서로의 파일을 덮어쓰게 됩니다. 입출력 파일 이름을 정했다면 소스 파일이나 실행 파일을 지정하세요
no-reference = { $problem } 문제에 정답 코드가 없습니다. { $advice }
a-solver = 정답 코드
a-validator = 검증기
a-generator = 생성기
no-testlib-there = --testlib 또는 GRADER_TESTLIB: { $path }에 testlib.h가 없습니다
comparison-means-nothing = 이 문제는 자체 프로그램이 판정하므로 --compare, --tolerance, --ignore는 효과가 없습니다
checker-overridden = 옵션대로 출력을 비교하며, { $own } 프로그램은 사용하지 않습니다
protocol-without-program = --protocol은 --checker나 --interactor에 쓰는 옵션입니다. 둘 중 하나를 지정하세요
checker-unused = { $path } 파일은 사용하지 않습니다. 이 문제의 체커라면 --checker로 지정하세요
answers-cannot-be-made = { $problem } 문제에 빠진 정답이 있는데, 이를 만들 정답 코드가 없습니다
needs-a-checker = { $problem } 문제를 채점할 수 없습니다: { $fault }. --checker나 --interactor로 지정하세요
recipes-not-run = 생성 규칙을 아직 실행하지 않은 케이스가 있습니다: { $cases }. `grader regen`을 실행하세요
no-answer = 정답이 없는 입력이 있습니다: { $inputs }. 같은 이름의 .out이나 .ans 파일을 추가하거나 `grader regen`으로 만드세요. 출력만 보려면 `grader run --allow-unanswered`를 쓰세요
answers-all-empty = { $problem } 문제의 정답이 모두 비어 있어서 아무것도 출력하지 않아도 통과합니다
name-a-solution = 문제 이름 뒤에 채점할 풀이 파일을 쓰거나 --cmd로 명령을 지정하세요
command-in-sandbox = --cmd는 사용자 권한으로 실행되므로 `{ $level }` 샌드박스를 쓸 수 없습니다. 대신 소스 파일이나 실행 파일을 지정하세요
no-sandbox-works = 여기서는 샌드박스가 동작하지 않아(이유는 `grader doctor` 참고) 제출물이 사용자의 파일을 읽거나 바꿀 수 있습니다
sandbox-off = 샌드박스가 꺼져 있어 제출물이 사용자의 파일을 읽거나 바꿀 수 있습니다
nothing-to-sanitize = --sanitize를 쓰려면 빌드할 C나 C++ 소스가 필요합니다
build-failed = { $names } 빌드에 실패했습니다
too-few-descriptors = 여기서는 파일을 { $allowed }개까지만 열 수 있는데 { $needed }개가 필요합니다. `ulimit -Hn`을 확인하세요
sandbox-unavailable = `{ $level }` 샌드박스를 쓸 수 없습니다: { $error }. 해결 방법은 `grader doctor`로 확인하세요
no-home = XDG_CACHE_HOME도 HOME도 설정되어 있지 않습니다
cache-unusable = { $path } 폴더를 사용할 수 없습니다: { $reason }
builds-not-kept = 빌드 결과를 보관하지 않습니다. { $why }
step-build-folder = 빌드할 폴더를 만들
time-limit-inferred = { $problem } 문제에 시간 제한이 없어 여기서는 { LIMIT($limit) }까지 허용합니다. { $solution } 풀이의 실행 시간 { TIME($cpu) }의 { $factor }배를 올림한 값입니다
time-limit-unknown = { $problem } 문제에 시간 제한이 없고, 기준으로 삼을 정답 코드 중 여기서 통과하는 것도 없습니다. --time-limit을 지정하세요
watching = 파일이 바뀌면 다시 채점합니다. 끝내려면 Ctrl-C를 누르세요

# Forgiving comparisons
bad-ignore = `{ $text }` 항목은 무시할 수 없습니다. case, spaces, punctuation, prompts 중에서 고르세요
bad-share = 비율로 읽을 수 없습니다: `{ $text }`. 0.8처럼 0 이상 1 이하의 수를 쓰세요
regex-forgives-itself = 어떤 공백, 문장 부호, 수를 허용할지는 패턴이 정합니다. regex 방식에서는 case와 prompts만 무시할 수 있고 허용 오차도 없습니다
format-credit-alone = `format_credit`은 형식 차이를 허용할 때 쓰는데, 허용하는 차이가 없습니다. `ignore`를 추가하거나 mode를 numbers나 unordered로 정하세요
format-credit = 형식만 달라서 케이스 배점의 { $percent }%를 받았습니다: { $difference }
line-missing = 출력에 { $wanted } 줄이 없습니다
line-extra = 출력의 { $line }번째 줄이 정답에 없거나 정답보다 많이 나옵니다: { $got }
pattern-unmatched = 출력이 { $line }번째 줄부터 패턴과 맞지 않습니다: { $pattern }
answer-pattern-too-long = 패턴은 { SIZE($most) }까지만 쓸 수 있습니다
bad-answer-pattern = 올바른 정규 표현식이 아닙니다: { $error }. 괄호나 * 같은 문자 자체를 뜻하려면 앞에 역슬래시를 붙이세요
only-format = { $problem } 문제에서 학생 { $count }명은 출력 형식만 달라서 틀렸습니다: { $students }. 감점하지 않으려면 [check] 아래에 `{ $setting }` 설정을 추가하거나 { $flag } 옵션을 지정하세요

# Cases with arguments, files and exit codes
arguments-unclosed = 닫지 않은 따옴표가 있습니다. 인자는 프로그램 이름 뒤에 입력하듯이 쓰세요
bad-exit-code = 프로그램이 내야 할 종료 코드를 0 이상 255 이하의 수 하나로 써야 합니다
case-folder-too-large = 파일은 { COUNT($files) }개, 합계 { SIZE($most) }까지만 둘 수 있습니다
output-unchecked = 정답이 없어 출력을 검사하지 않는 케이스가 있습니다: { $cases }. 검사하려면 .out 파일을 추가하거나 `grader regen`을 실행하세요
exit-code-differs = 종료 코드가 { $got }입니다. 올바른 종료 코드는 { $wanted }입니다
expected-file-missing = { $name } 파일을 만들지 않았습니다
solver-leaves-no-file = 케이스에는 { $name } 파일이 있어야 하는데 정답 코드가 만들지 않습니다. 정답 코드를 고치거나 그 파일을 지우세요
heading-arguments = 인자
heading-given-file = 파일 { $name }
heading-written-file = 실행 후의 { $name }
given-arguments = 인자: { $line }
given-files = 파일: { $files }

# Drivers and functions
driver-language = 드라이버는 { $known }에만 쓸 수 있습니다
hand-in-not-source = `hand_in` 값이 { $language } 소스 파일의 이름이 아닙니다: { $hand_in }
driver-name-twice = { $name } 파일이 두 개가 됩니다. `files`에는 출제자의 파일을, `hand_in`에는 학생의 파일을 쓰세요
driver-without-source = `files`에 프로그램을 시작할 { $language } 소스 파일이 없습니다
hand-in-expected = { $language } 코드인데, 이 문제에는 { $allowed } 파일을 제출해야 합니다
source-needed = 이 문제는 소스 코드가 필요합니다. 실행 파일이나 명령은 채점할 수 없습니다
several-hand-ins = { $files } 중 어느 파일을 채점할지 알 수 없습니다. 하나를 지정하세요
tests-left-out = 테스트 코드로 보고 제외했습니다: { $files }
class-renamed = { $class } 클래스를 문제가 요구하는 이름인 { $wanted } 클래스로 보고 채점했습니다
driver-unbuilt = 문제의 드라이버가 컴파일되지 않습니다. 제출물의 잘못은 아닙니다
driver-unbuilt-with-solver = 문제의 드라이버는 정답 코드({ $solver })에 붙여도 컴파일되지 않습니다. 제출물의 잘못은 아닙니다
driver-crashed = 문제의 드라이버가 비정상 종료했습니다. 제출물의 잘못은 아닙니다: { $why }
driver-crashed-with-solver = 문제의 드라이버는 정답 코드({ $solver })에 붙여도 비정상 종료합니다. 제출물의 잘못은 아닙니다
driver-cannot-call = 문제의 드라이버가 제출한 코드를 호출할 수 없습니다. 이름, 매개변수, 반환 타입이 과제 설명과 같은지 확인하세요
function-missing = 코드에 `{ $name }`의 정의가 있어야 하는데 없습니다
function-misnamed = 코드에 `{ $name }`의 정의가 있어야 하는데 없습니다. 이름이 비슷한 `{ $near }`의 철자를 확인하세요
function-unfit = `{ $name }` 함수를 문제에서 정한 대로 호출할 수 없습니다. 매개변수가 맞는지, static(C의 경우)이나 private으로 선언하지 않았는지 확인하세요
function-miscounted = 문제는 `{ $name }` 함수에 인자를 { $given }개 넘기는데, 작성한 함수는 { $taken }개를 받습니다
function-types-unfit = `{ $name }` 함수를 지금 형태로는 호출할 수 없습니다. public이어야 하고, 매개변수와 반환값은 수, 불리언, 문자열 또는 그 리스트여야 합니다
nothing-returned = 함수가 아무것도 반환하지 않았습니다. 출력한 내용은 채점하지 않으니 결과를 `return`으로 반환하세요
function-did-not-return = `{ $name }` 함수가 반환하기 전에 프로그램이 끝났습니다
function-beside-other-ways = 함수 문제에는 드라이버, 인터랙터, 입출력 파일 이름을 함께 쓸 수 없습니다
bad-function-name = 함수 이름이 아닙니다: `{ $text }`. solution처럼 이름만 쓰세요
bad-type = `{ $text }` 타입은 없습니다. int, long, double, bool, string 중 하나를 쓰고, 리스트는 뒤에 []를 붙이세요
not-json = JSON 값 하나로 읽을 수 없습니다({ $column }번째 칸): `{ $shown }`. 값만 쓰되, 문자열은 "큰따옴표"로 감싸고 true, false, null은 소문자로 쓰세요
lists-too-deep = 리스트는 { $most }단계까지만 중첩할 수 있습니다
in-line = { $line }번째 줄: { $fault }
argument-count = 값이 { $found }개인데 함수는 인자를 { $wanted }개 받습니다. 인자는 한 줄에 하나씩 쓰세요
argument-of-other-type = { $number }번째 인자는 { $found } 타입인데 `params`에는 { $stated } 타입으로 되어 있습니다
result-of-other-type = { $found } 타입인데 `returns`에는 { $stated } 타입으로 되어 있습니다
heading-result = 반환값
heading-debug-output = 디버그 출력(채점하지 않음)

# Rules about code and memory
rule-empty = 빈 규칙이 있습니다. "qsort"처럼 단어나 코드 조각을 쓰세요
code-forbidden = { $place }: 이 문제에서는 `{ $rule }` 사용이 금지되어 있습니다
code-required = 이 문제에서 꼭 써야 하는 것이 코드에 없습니다: `{ $rule }`
not-standard = 허용했지만 표준 C나 C++ 코드는 아닙니다: { $words }
memory-leaked = 메모리 누수가 있습니다. 블록 { COUNT($blocks) }개, { COUNT($bytes) }바이트를 해제하지 않았습니다
memory-check-unbuilt = 메모리 검사용으로 빌드할 수 없습니다: { $why }
memory-error = 메모리 오류가 있습니다: { $kind }
memory-checked-in-part = { $problem } 문제는 올바른 메모리 사용에 점수를 주는데, 완전한 검사는 Linux에서만 됩니다. 여기서는 메모리 누수나 오류가 있어도 통과할 수 있습니다
memory-needs-linux = { $problem } 문제의 `sanitize` 그룹은 Linux에서만 점수를 매길 수 있습니다. Windows라면 WSL에서 채점하세요

# Notebooks
notebook-damaged = 읽을 수 있는 노트북 파일이 아닙니다: { $error }
notebook-not-python = { $language } 노트북 파일인데, Python 노트북만 채점할 수 있습니다
notebook-judged = { $shown }의 코드 셀을 한 프로그램으로 합쳐 채점했습니다. %나 !로 시작하는 줄은 뺐습니다

# Faults in a description of the input
in-description = { $line }번째 줄 { $column }번째 칸, `{ $shown }`: { $fault }
description-empty = 아무 내용도 없습니다. `n: 1..100` 같은 줄을 쓰세요
description-missing = `run = "spec"`인 생성 규칙이 있는데 problem.toml 옆에 { $file } 파일이 없습니다
description-line-too-long = 한 줄에는 요소를 { $most }개까지만 쓸 수 있습니다
description-too-large = 입력 명세의 필드는 { COUNT($fields) }개까지, 블록 중첩은 { $depth }단계까지만 됩니다
use-double-quotes = "END"처럼 곧은 큰따옴표를 쓰세요
mark-expected = 여기에 `{ $mark }` 기호가 빠졌습니다
mark-unclosed = 닫히지 않았습니다. `{ $mark }` 기호를 추가하세요
value-expected = 여기에 수나 필드 이름이 빠졌습니다. `n: 1..100`처럼 쓰세요
name-expected = 여기에 이름이 빠졌습니다. `repeat n as i:`처럼 쓰세요
quote-expected = 여기에 큰따옴표로 감싼 단어가 빠졌습니다
colon-expected = `{ $name }` 뒤에 콜론이 빠졌습니다. `{ $name }: 1..100`처럼 쓰세요. 고정된 단어라면 큰따옴표로 감싸세요
comma-expected = 이 필드 앞에 쉼표가 빠졌습니다
end-expected = 여기에 올 수 없는 내용입니다. 범위는 `1..100`처럼 쓰고 필드 사이에는 쉼표를 넣으세요
range-expected = 범위는 `1..100`처럼 점 두 개로 쓰고, 단어는 `"a" | "b"`처럼 큰따옴표로 감싸세요
length-expected = 길이는 {"{"}5{"}"}처럼, 길이의 범위는 {"{"}1..n{"}"}처럼 쓰세요
block-expected = 다음 줄부터 들여 쓴 내용이 한 줄에 하나씩 와야 합니다
times-expected = 곱셈은 `2 * n`처럼 별표로 쓰세요
comma-in-number = 수는 1000이나 1e3처럼 쉼표 없이 쓰세요
single-equals = 비교할 때는 `==` 기호를 쓰세요
text-beside-number = 여기서는 문자열과 수를 섞어 쓸 수 없습니다. 문자열의 길이는 `len(s)`입니다
list-as-bound = 범위의 끝은 수 하나여야 하는데 여기서는 리스트입니다. max(…), sum(…)이나 a[1] 같은 원소를 쓰세요
lists-unpaired = 서로 다른 리스트의 원소를 비교하고 있습니다. `b[n as i]: a[i]..100`처럼 번호를 붙이세요
table-as-list = 리스트는 한 줄입니다. 표는 `repeat r:` 아래에 `a[c]: 0..9`처럼 쓰세요
list-before-its-length = 리스트는 자기보다 뒤에 나오는 필드에 의존할 수 없습니다
bounds-circle = 필드의 범위가 그 필드 자신에 의존합니다
range-empty = 이 범위에 드는 값이 없습니다. 최솟값을 먼저 쓰세요
number-too-large = 수는 { COUNT($digits) }자리까지만 쓸 수 있고, 지수는 음수일 수 없습니다
bad-alphabet = 대괄호 안에 문자를 1개 이상 { COUNT($most) }개 이하로 쓰고, 범위는 [a-z0-9]처럼 순서대로 쓰세요
unknown-field = 이 앞에 `{ $name }` 필드가 없습니다
unknown-field-near = 이 앞에 `{ $name }` 필드가 없습니다. 혹시 `{ $near }`의 오타인가요?
unknown-function = `{ $name }` 함수는 없습니다. 혹시 `{ $near }`의 오타인가요?
unknown-keyword = 여기서는 `{ $name }`의 뜻을 알 수 없습니다. 혹시 `{ $near }`의 오타인가요?
arguments-unfit = `{ $name }({ $example })`처럼 쓰고, 리스트 자리에는 수식 없이 이름만 쓰세요. repeat 안의 필드는 그 블록이 끝난 뒤에야 리스트가 됩니다
field-named-twice = `{ $name }` 필드가 이미 있습니다. 다른 이름을 쓰세요
indentation-unexpected = 이 줄의 들여쓰기가 어느 블록과도 맞지 않습니다. `repeat`, `either`, `or` 아래의 줄만 들여 쓰세요
or-without-either = `or:` 블록은 들여쓰기가 같은 `either:` 블록 뒤에 와야 합니다
after-the-end = 이 앞의 repeat는 입력의 끝까지 반복합니다. 횟수를 정하거나 `until "0"`처럼 마지막 줄을 정하세요
inner-repeat-without-end = 입력의 끝까지 반복할 수 있는 것은 마지막 블록뿐입니다. 이 블록에는 횟수를 정하거나 `until "0"`처럼 마지막 줄을 정하세요
unsatisfiable = 값 { COUNT($most) }개 이하로는 입력 명세에 맞는 입력을 찾지 못했습니다: { $obstacle }
unmet-with-rules = { $part } (함께 지켜야 하는 조건: { $rules })
rule-in-line = { $line }번째 줄의 `{ $text }`
part-unmet = { $line }번째 줄의 `{ $text }` 부분을 만족할 수 없습니다

# Faults in an input
input-not-utf8 = UTF-8 텍스트가 아닙니다
end-of-input = (입력 끝)
described-input-goes-on = 입력이 끝나야 하는데 내용이 더 있습니다: { $found }
line-goes-on = 줄이 끝나야 하는데 내용이 더 있습니다: { $found }
field-unfit = { $name } 값은 `{ $wanted }`에 맞아야 하는데 { $found }입니다
word-unfit = { $wanted } 자리인데 실제 입력은 { $found }입니다
value-out-of-bounds = { $name } 값이 { $value }인데, { $is_low ->
        [true] 최솟값 { $bound }보다 작습니다
       *[false] 최댓값 { $bound }보다 큽니다
    }(`{ $range }`)
length-out-of-bounds = { $name }의 길이가 { $length }글자인데, { $is_low ->
        [true] 최소 길이 { $bound }보다 짧습니다
       *[false] 최대 길이 { $bound }보다 깁니다
    }(`{ $range }`)
bound-unknown = `{ $range }` 값을 계산할 수 없거나 개수로 쓸 수 없습니다
too-few-items = { $name } 값이 { $least }개 있어야 하는데 { $count }개뿐입니다(`{ $length }`)
too-many-items = { $name } 값이 { $most }개보다 많습니다(`{ $length }`)
last-line-missing = 끝에 "{ $last }" 줄이 없습니다
no-alternative-fits = `either`의 어느 경우도 이렇게 시작하지 않습니다: { $found }
rule-broken = `where { $rule }` 조건을 만족하지 않습니다{ $has_values ->
        [true] : { $values }
       *[false] {""}
    }
field-is = { $name } = { $value }
value-repeated = { $value } 값이 두 번 나옵니다

# Guessing a description
nothing-to-guess-from = 추측에 쓸 { SIZE($most) } 이하의 입력이 없습니다. 예제를 1.in, 2.in처럼 저장하세요
no-guess = 예제에서 입력 명세를 추측하지 못했습니다. input.spec을 작성하세요
guess-heading = 예제를 보고 추측한 입력 명세입니다. 지문과 맞는지 확인하세요:
check-bounds = - 범위는 예제에 가깝게 잡았습니다. 오버플로와 시간 초과를 찾으려면 실제 범위를 넣고, 최솟값이 허용되는 값인지도 확인하세요.
check-rules = - 모든 예제가 다음 조건을 만족하지만 우연일 수 있습니다: { $rules }. 지문이 보장하지 않는 조건은 지우세요.
check-promises = - 그 밖에 지문이 보장하는 조건은 `where` 줄로 추가하세요.
heading-guess = 추측한 입력 명세
guess-may-be-wrong = 지문의 조건과 다르다면 고쳐서 input.spec으로 저장하고 --spec input.spec을 지정하세요.
found-by-description = { $searched } 만에 입력 명세로 찾았습니다. 지문의 조건에 맞는 입력인지 확인하세요
rests-on-guess = 문제의 입력 형식을 추측해서 만든 입력입니다. 지문의 조건에 맞는지 확인하세요
only-small-inputs = 작은 입력만 시도했습니다. 시간 초과를 찾으려면 아래 입력 명세에 실제 범위를 넣으세요.
only-doubtful-failure = ? 문제의 조건에 맞지 않을 수 있는 입력에서만 실패합니다. 지문을 확인하세요.
doubt-unlike-examples = 입력이 예제와 다른 형태입니다: { $why }.
doubt-assertion = 프로그램이 assert에서 멈췄습니다. 지문이 보장하는 조건을 확인하는 assert일 수 있습니다.
doubt-odd-answer = 정답 코드가 어느 예제에도 없는 종류의 답을 냈습니다.
reference-fails-case = 정답 코드가 { $case } 케이스를 통과하지 못해 기준으로 삼을 수 없습니다({ $reference }): { $why }
case-outside-description = { $case } 케이스가 입력 명세에 맞지 않아, 이 케이스도 이와 비슷한 입력도 시도하지 않습니다: { $why }
every-input-refused = 시도할 수 있는 입력이 없었습니다: { $fault }
inputs-refused = { count-inputs }는 정답 코드나 검증기가 받아들이지 않아 테스트하지 못했습니다
outputs-unchecked = 정답 코드가 없어서 출력을 검사하지 않았습니다. --reference로 정답 코드를 지정하세요.
saved-without-answer = 정답 없이 { $path }에 저장했습니다

## Policies

bad-date = 날짜로 읽을 수 없습니다: { $text }. 2026-03-10 23:59처럼 쓰세요
date-ambiguous = { $text }에서 월과 일의 순서를 알 수 없습니다. 2026-03-10 23:59처럼 쓰세요
bad-policy-points = 점수로 읽을 수 없습니다: { $text }. 27이나 27.5처럼 수를 쓰세요
bad-amount = 읽을 수 없는 값입니다: { $text }. 비율은 "10%"처럼, 점수는 5처럼 쓰세요
bad-grace = 기간으로 읽을 수 없습니다: { $text }. "15m", "2h", "1d"처럼 쓰세요
bad-yes-or-no = 읽을 수 없는 값입니다: { $text }. yes나 no를 쓰세요
in-row = { $line }행: { $fault }
policy-problem-unknown = { $name } 문제는 없습니다. 있는 문제: { $known }
score-of-which-problem = 어느 문제의 점수인지 score.NAME처럼 밝히세요. 있는 문제: { $known }
policy-student-unknown = ID가 { $id }인 학생이 없습니다. ID를 고치거나 --roster의 수강생 명단에 학생을 추가하세요
policy-student-unclear = { $id }에 해당하는 학생이 여럿입니다: { $ids }. 성적표의 ID 열에 적힌 대로 쓰세요
score-over-weight = { $id } 학생에게 { $problem } 문제 점수로 { $score }점을 주었는데, 배점은 { $max }점입니다
adjusted-twice = { $id } 학생의 { $what } 값이 두 가지입니다. 성적 정책과 시트 중 한 곳에 하나만 남기세요
adjust-without-id = 학생의 ID(학번)가 없습니다
adjust-column-unknown = "{ $column }" 열은 문제도 아니고 due, submitted, late, score, reason 중 하나도 아닙니다. 이름을 바꾸거나 지우세요
adjust-column-ignored = "{ $column }" 열은 사용하지 않습니다
due-needed = 성적 정책에 지각 감점은 있는데 마감이 없습니다. 맨 위에 due = 2026-03-10T23:59:00+09:00 같은 줄을 추가하세요
due-without-penalty = 성적 정책에 마감은 있는데 감점이 없어서 지각 제출도 감점되지 않습니다. [late] 아래에 per_day나 flat을 추가하세요
penalty-is-points = 감점 값은 비율이 아니라 { $points }점으로 처리됩니다. 비율로 감점하려면 "10%"처럼 쓰세요
late-by-mark = Canvas의 지각 표시만 있는 학생이 있습니다: { $students }. 이 학생들의 지각 여부는 성적 정책의 due가 아니라 Canvas의 마감을 따릅니다
one-time-for-downloads = 제출물이 내려받은 파일 여러 개에 나뉘어 있는데 수강생 명단의 제출 시각은 하나뿐인 학생이 있습니다: { $students }. 지각 감점이 맞는지 확인하세요
missing-with-time = 수강생 명단에 제출 시각이 있는데 미제출로 처리된 학생이 있습니다: { $students }. 내려받은 파일 중 빠뜨린 것이 없는지 확인하세요
scores-of-other-weights = 조정 점수를 정한 뒤에 배점이 바뀌었습니다. 점수를 확인하고 --adjust를 다시 지정하세요
policy-of-other-problem = 이 결과 폴더의 성적 정책은 다른 문제에 쓰던 것입니다. --forget all을 지정하거나 새 폴더를 쓰세요
missing-over-total = missing이 { $missing }점인데 과제의 배점은 { $max }점입니다
adjust-column-twice = "{ $column }" 열과 뜻이 같은 열이 또 있습니다. 하나만 남기세요
adjust-other-name = { $line }행의 이름은 { $name }인데 { $id } 학생의 이름은 { $known }입니다. 학번을 확인하세요
marked-late-but-on-time = 지각 제출로 표시되어 있지만 제출 시각으로는 지각이 아닙니다
times-unknown = 성적 정책에 지각 감점이 있는데 제출 시각을 알 수 없습니다. 수강생 명단에 submitted 열을 추가하거나 Moodle의 채점 워크시트를 --roster로 지정하세요
time-unknown = 제출 시각이 필요합니다
late-by-how-much = 지각 제출로 표시되어 있는데, 성적 정책을 적용하려면 제출 시각이 필요합니다
hour-needed = { $date }에 제출했는데, 성적 정책을 적용하려면 시각까지 필요합니다
offset-needed = 제출 시각이 { $time }입니다. 마감에도 +09:00 같은 UTC 시차를 써야 합니다
times-needed = 지각 감점을 계산하려면 제출 시각이 필요한 학생이 있습니다: { $students }. 수강생 명단, 성적 정책, --adjust 시트 중 한 곳에 submitted 값을 쓰거나 late = false로 정하세요
extension-overlooked = Moodle에서 마감이 연장되었는데 지각 감점을 받은 학생이 있습니다: { $students }. 성적 정책에 학생별 due를 정하세요
change-due = 마감 { $due }
change-waived = 지각 감점 면제
change-late = { $days }일 지각({ $submitted }): -{ $points }점
change-marked-late = 지각 표시: -{ $points }점
change-score = { $old }점에서 { $new }점으로 조정
change-blank = { $new }점으로 조정
change-missing = 미제출: { $new }점
feedback-lacks-time = 담당 교수나 조교가 제출 시각을 확인하기 전까지는 최종 점수가 아닙니다.

## Remembered decisions, and several downloads

file-remembered = 이전 실행의 --{ $flag } { $path } 옵션을 그대로 사용합니다. 취소하려면 --forget { $flag } 옵션을 지정하세요
remembered-file-changed = { $path } 파일이 바뀌었지만 이전 내용을 그대로 사용합니다. 바뀐 내용을 쓰려면 --{ $flag } 옵션을 다시 지정하고, 취소하려면 --forget { $flag } 옵션을 지정하세요
flags-remembered = 이전 실행의 옵션을 그대로 사용합니다: { $flags }. --forget ID로 하나씩 취소할 수 있습니다
remembered-choice-unused = 이전의 --choose { $id }={ $file } 옵션은 이제 맞는 파일이 없어 사용하지 않습니다. 취소하려면 --forget { $id } 옵션을 지정하세요
choice-may-be-stale = 이전에 --choose를 지정한 뒤 파일이 바뀐 학생이 있습니다: { $students }. 그 선택이 아직 적용되고 있으니 확인하세요
nothing-to-forget = --forget { $what }: 그 이름으로 저장된 결정이 없습니다
forget-needs-downloads = --choose나 --assign을 취소하려면 제출물이 필요합니다. `grader class`에 --forget을 지정하세요
decisions-not-kept = 이 결정은 이번 보고서에만 적용됩니다. { $folder }에 남기려면 --out을 빼세요
work-gone = 전에 채점한 제출물이 이번에는 없어서 성적에서 빠진 학생이 있습니다: { $students }. 성적을 유지하려면 내려받은 파일을 모두 한 명령에 지정하세요
layout-of = { $name } ({ $layout })
layout-several = { $layouts }
from-download = { $other } 대신 { $used }에서 가져옴
other-download-unreadable = { $other }에 읽을 수 있는 소스가 없어 { $used }에서 가져옴
alias-of-two = { $one } 문제의 { $alias } 별칭이 { $other } 문제에도 해당합니다. 이 별칭을 지우세요
workbook-unreadable = 읽을 수 있는 .xlsx 통합 문서가 아닙니다({ $error }). .xlsx나 CSV로 다시 저장하세요
workbook-too-large = 셀이 { COUNT($cells) }개를 넘거나 압축을 풀면 { SIZE($most) }보다 커서 수강생 명단으로 볼 수 없습니다
sheets-unread = 학번이 있는 첫 시트만 읽습니다. 읽지 않은 시트: { $sheets }
log-needs-room = 수강생이 많으면 임시 폴더에 여유 공간이 필요합니다: { $reason }
not-written-over = { $path } 파일은 사용자의 파일이므로 덮어쓰지 않았습니다

## Feedback

no-visible-case = { $problem } 문제에는 학생이 피드백에서 볼 수 있는 케이스가 없습니다. sample 폴더에 예제를 넣으세요
prompt-printed-somewhere = 답은 맞지만 앞에 불필요한 출력이 있습니다. 안내 문구나 설명 없이 답만 출력하세요
opens-some-file = 채점에 쓰이지 않는 파일을 엽니다
crashed-with = 실행 중에 오류가 났습니다: { KEY($kind) ->
    [outofbounds] 범위를 벗어난 접근
    [outofrange] 범위를 벗어난 접근
    [divisionbyzero] 0으로 나누기
    [nullpointer] 널 포인터
   *[other] { $kind }
}
not-searchable = 정답 코드와 함께 생성기나 input.spec이 필요합니다
no-counterexamples = { $problem } 문제의 반례 탐색이 멈췄습니다: { $fault }
counterexamples-on-slurm = --counterexamples는 Slurm에서 실행되지 않습니다. Slurm에서 먼저 채점한 뒤, --executor를 빼고 --counterexamples를 붙여 다시 실행하세요
seeking-counterexamples = 반례 탐색: 제출물 { $all }개 중 { $done }개
comment-judged = { $verdict } (케이스 { $cases }개 중 { $passed }개 통과)
feedback-archive-written =
    { $file }에 학생별 피드백이 있습니다. { $lms ->
        [moodle] Moodle의 "Upload multiple feedback files in a zip"
       *[canvas] Canvas의 "Re-Upload Submissions"
    } 메뉴로 올리세요
feedback-unaddressed = LMS에서 본인만의 항목을 확인할 수 없어 여기서 빠진 학생이 있습니다: { $students }. 이 학생들의 페이지는 feedback/ 폴더에 있습니다

## Similarity

submissions-compared = 제출물 { COUNT($compared) }개 비교
heading-alike = 유사도
heading-pair = 쌍
heading-rare = 드문 공통점
files-identical = 파일이 완전히 같음
groups-found =
    { $groups ->
        [0] 유사도가 { $percent }% 이상인 쌍은 없습니다
        [1] 유사도 { $percent }% 이상인 쌍으로 이어진 그룹이 하나 있습니다:
       *[other] 유사도 { $percent }% 이상인 쌍으로 이어진 그룹이 { $groups }개 있습니다:
    }
similar-in-class =
    { $groups ->
        [0] 유사도가 높은 제출물은 없습니다. 비교 결과는 { $page }에 있습니다
        [1] 소스가 비슷한 그룹이 하나 있습니다({ $page } 참고): { $first }
       *[other] 소스가 비슷한 그룹이 { $groups }개 있습니다({ $page } 참고). 가장 큰 그룹: { $first }
    }
same-wrong-outputs = 다른 학생에게는 드문 오답을 둘이 똑같이 낸 케이스: { $cases }.
see-side-by-side = 비슷하다는 것만으로는 증거가 되지 않습니다. 각 쌍을 나란히 보려면 --report html=similar.html을 추가하세요.
likeness-is-no-proof = 비슷하다는 것만으로는 증거가 되지 않습니다. 판단하기 전에 두 소스를 나란히 읽어 보세요.
nothing-to-compare = 소스 코드가 든 제출물이 하나뿐입니다. 학생별 파일이나 폴더가 들어 있는 폴더를 지정하세요
no-source-to-compare = 소스 코드가 없습니다
no-source-from = 소스 코드를 내지 않은 학생: { $students }
not-compared = 유사도 비교에서 제외: { $fault }
too-much-to-compare = 한 번에 제출물 { COUNT($submissions) }개, 소스 { SIZE($most) }까지만 비교할 수 있습니다
too-many-pairs = --top 0은 제출물이 { COUNT($most) }개 이하일 때만 됩니다. 쌍의 개수를 지정하세요

## Pages, workbooks and tables

page-class-report = 채점 보고서
page-needs-script = 이 페이지를 보려면 JavaScript가 필요합니다. 성적은 gradebook.csv에도 있습니다.
page-needs-a-person = 직접 확인할 항목
page-scores = 점수 분포
page-hardest = 많이 틀린 케이스
page-failing-alike = 틀린 케이스가 같은 학생
page-identical = 똑같은 소스 코드
page-mistakes = 자주 나온 실수와 그 반례
page-similar = 비슷한 소스 코드
page-see-pairs = 나란히 비교하기
page-search-for = ID, 이름, 결과, 비고로 검색
page-search = 검색
page-show-more = 학생 더 보기
page-close = 닫기
page-changes = 점수 조정 내역
page-before-changes = 조정 전 점수:
page-hidden-cases = 비공개 케이스
page-counterexample = 내 프로그램이 틀리는 작은 입력(반례)
page-about-counterexample = 비공개 케이스와는 다른 입력입니다. 이 입력으로 프로그램을 실행하고 동작을 따라가 보세요.
page-input = 입력
page-expected = 정답
page-what-it-did = 내 프로그램의 실행 결과
page-samples = 예제
page-ladder = 사다리 그림
page-hint = 힌트:
page-weigh-it = 이 페이지는 판단을 돕는 참고 자료입니다. 베끼지 않아도 코드는 비슷할 수 있고, 짧은 코드일수록 더 그렇습니다. 성적에는 영향을 주지 않습니다. 학생에게 공개하지 마세요.
page-about-marks = 기본 코드와 대부분의 학생이 똑같이 쓴 부분은 유사도에 거의 반영하지 않으며 표시하지도 않습니다. 표시된 부분을 누르면 상대 코드에서 일치하는 부분으로 이동합니다.
page-groups = 소스가 비슷한 그룹
page-pairs = 비슷한 쌍(유사도가 높은 순)
page-rare-in-both = 다른 학생에게는 드문 공통점:
page-no-room-for-sources = 페이지가 너무 커져서 이 소스 코드는 싣지 못했습니다.
page-shown = 학생 { $all }명 중 { $shown }명
page-fails-on = 이 제출물이 틀리는 작은 입력(반례):
page-no-room-for-cases = 나머지 틀린 케이스 { $cases }개는 이 페이지에 싣지 못했습니다. results.jsonl에서 확인하세요.
page-more = { $more }개 더 보기
page-none-similar = 유사도가 높은 제출물은 없습니다.
page-students = 학생 수
page-graded = 채점 완료
page-median = 중앙값
page-full-marks = 만점자
page-mean = 평균({ $most }점 만점)
page-score-range = { $from }% 이상 { $to }% 미만
page-none-failed = 틀린 학생이 없습니다.
page-verdict-on = { $cases }에서 { $verdict }
page-and-more = { $first } 외 { $more }개
page-none-failing-alike = 틀린 케이스가 똑같은 학생은 없습니다.
page-none-identical = 똑같은 제출물은 없습니다.
page-id = ID
page-name = 이름
page-score = 점수
page-total = 총점
page-notes = 비고
sheet-gradebook = 성적표
sheet-cases = 케이스별 결과
gradebook-column = { $column ->
    [id] ID
    [name] 이름
    [total] 총점
    [notes] 비고
    [student_number] 학번
    [raw] 조정 전 점수
    [late] 지각 감점
    [override] 직접 조정
   *[reason] 사유
}
heading-verdict = 결과
heading-time = 시간
heading-memory = 메모리
counted = { $what } { $count }건
verdict-label = { $verdict } { verdict-name }
no-such-locale = `{ $name }` 언어는 지원하지 않습니다. 지원하는 언어: { $known }

## Getting a problem, and trying a program

several-dividers = `---` 줄이 { $dividers }개여서 정답이 어디서 시작하는지 알 수 없습니다. 입력과 정답을 각각 파일로 저장하고, 폴더 이름 뒤에 두 파일을 적으세요
tasks-written = { $path } 파일을 만들었습니다. 이제 VS Code에서 Ctrl+Shift+B(맥에서는 ⇧⌘B)를 누르면 열려 있는 파일을 채점하고, "작업: 테스트 작업 실행"을 고르면 반례를 찾습니다.
tasks-written-beside = { $own } 파일은 이미 있어서 그대로 두었습니다. { $path } 파일의 tasks와 inputs를 그 파일에 복사해 넣으세요.
which-reference = 정답 코드의 파일 이름(느린 코드여도 됩니다)
template-without-extension = 템플릿 파일에는 template.cpp처럼 언어의 확장자가 있어야 합니다
post-from-page = 웹 페이지({ $origin })에서 온 요청을 거부했습니다. 문제는 브라우저 확장 프로그램만 보낼 수 있습니다
post-not-json = Content-Type이 application/json이 아닌 요청을 거부했습니다
post-too-large = { SIZE($most) }보다 큰 요청을 거부했습니다
listening = { $port }번 포트에서 문제를 기다립니다(저장할 폴더: { $folder }). 문제나 대회 페이지에서 Competitive Companion의 초록색 + 버튼을 누르세요. 끝내려면 Ctrl-C를 누르세요
cannot-listen = 포트를 열 수 없습니다({ $ports }: { $reason }). 그 포트를 쓰는 프로그램을 닫거나, --port로 다른 포트를 지정하고 확장 프로그램 옵션에도 추가하세요
problem-received = { $folder }: { count-examples }, { LIMIT($time) }, { SIZE($memory) }
count-examples = 예제 { COUNT($examples) }개
problem-received-again = { $folder }: 이미 받은 문제여서 파일은 그대로 두었습니다. { count-examples }를 추가했습니다
received-interactive = { $folder }: 인터랙티브 문제의 예제는 케이스로 쓸 수 없어서 저장하지 않았습니다. 프로그램은 `grader try`로 실행해 보세요
cannot-add-to = { $problem }: 내장 문제, ZIP 파일, 다른 형식의 문제에는 케이스를 추가할 수 없습니다. 직접 만든 폴더를 지정하세요
nothing-to-add = 입력과 정답이 모두 비어 있어서 아무것도 저장하지 않았습니다
input-added-twice = { $case } 케이스와 입력이 같습니다
time-and-memory = 시간 { TIME($cpu) } · 메모리 { MEMORY($memory) }
ran-to-its-end = { $is_silent ->
    [true] 정상 종료(출력 없음)
   *[false] 정상 종료
} · { $usage }
unanswered-case = { $name } 케이스에는 정답이 없습니다. { $submission }의 출력을 직접 확인하세요
how-to-end = { $what } 끝나면 새 줄에서 { $keys } 키를 누르세요.
which-solution = 어느 파일을 채점할까요? 번호를 입력하세요(Enter만 누르면 { $first }).
which-solution-unasked = 풀이로 보이는 파일이 여러 개입니다({ $files }). `grader run { $first }`처럼 하나를 지정하세요
paste-input = 예제 입력을 붙여 넣으세요.
paste-answer = 예제 출력을 붙여 넣으세요.
type-input = 입력값을 직접 입력하거나 붙여 넣으세요.
case-added = { $path } 케이스를 저장했습니다(입력 { $input }, 정답 { $answer })
case-added-unanswered = { $path } 파일에 입력({ $input })만 저장했습니다. 출력은 `grader run --allow-unanswered`로 볼 수 있습니다

## Help
#
# English has none of these, because its help stands beside the flags in the source. A command's
# entry is `help-COMMAND`. A flag's is `help-COMMAND-FLAG`, or `help-flag-FLAG` for all commands.

help-heading-commands = 명령
help-heading-arguments = 인자
help-heading-options = 옵션
help-heading-display = 화면 표시
help-heading-judging = 채점
help-heading-running = 실행
help-heading-reports = 보고서
help-heading-cluster = 클러스터
help-heading-decisions = 결정 사항(결과 폴더에 저장되어 다음 실행에도 적용)
help-note-default = [기본값: { $value }]
help-note-choices = [쓸 수 있는 값: { $value }]
help-note-variable = [환경 변수: { $value }]
help-error-unknown-argument = 알 수 없는 옵션이나 인자입니다: { $value }
help-error-unknown-command = 알 수 없는 명령입니다: { $value }
help-error-command-missing = { $value } 뒤에 실행할 명령을 쓰세요
help-error-argument-missing = 꼭 필요한 인자가 빠졌습니다: { $value }
help-error-given-twice = 한 번만 쓸 수 있는 옵션입니다: { $value }
help-error-conflict = 함께 쓸 수 없는 옵션입니다: { $value }
help-error-value-missing = 옵션의 값이 빠졌습니다: { $value }
help-error-bad-value = 쓸 수 없는 값입니다: { $value }
help-error-range = 쓸 수 있는 범위: { $value }
help-error-not-a-number = 0 이상의 정수를 쓰세요
help-error-choices = 쓸 수 있는 값: { $value }
help-error-near = 비슷한 이름: { $value }
help-error-see-help = 사용법은 `{ $value } --help` 명령으로 볼 수 있습니다
help-grader = 풀이를 모든 케이스로 채점하고, 어디서 왜 틀렸는지 보여 줍니다
help-grader-after =
    예:
    {"  "}grader add                            문제 페이지의 예제를 저장합니다
    {"  "}grader run                            이 폴더의 풀이를 채점합니다
    {"  "}grader run cases/ a.py --watch        a.py를 저장할 때마다 채점합니다
    {"  "}grader run boj15684 a.cpp             내장 문제로 채점합니다
    {"  "}grader stress a.py --reference b.py   a.py가 틀리는 작은 반례를 찾습니다
    {""}
    종료 코드: 0 모두 통과, 1 실패 있음, 2 잘못된 명령이나 입력, 3 채점 불가,
    130 중단됨
help-help = 도움말을 보여 줍니다
help-flag-help = 도움말을 보여 줍니다
help-flag-version = 버전을 보여 줍니다
help-flag-color = 색상 사용 여부
help-flag-verbose = 모든 케이스와 실패 내용을 빠짐없이 보여 줍니다
help-flag-quiet = 요약만 보여 줍니다
help-flag-locale = 메시지, 도움말, 페이지의 언어(예: ko, en) [기본값: 시스템 언어]
help-flag-jobs = 동시에 실행할 케이스 수 [기본값: CPU 수]
help-flag-time-limit = 케이스당 CPU 시간 제한(예: 2s, 500ms) [기본값: 문제의 설정, 없으면 2s]
help-flag-memory-limit = 케이스당 메모리 제한(예: 256MiB) [기본값: 문제의 설정, 없으면 512MiB]
help-flag-output-limit = 케이스당 출력 제한 [기본값: 문제의 설정, 없으면 64MiB와 정답 크기의 두 배 중 큰 값]
help-flag-time-scale = 컴퓨터 속도에 맞춰 시간 제한에 곱할 배수
help-flag-compare = 출력과 정답을 비교하는 방식 [기본값: 문제의 설정, 없으면 lines]
help-flag-tolerance = 허용할 절대 오차 또는 상대 오차(예: 1e-6)
help-flag-ignore = 추가로 무시할 차이(예: case,prompts)
help-flag-function = 풀이에서 호출할 함수. 입력은 한 줄에 JSON 값 하나이고 정답도 JSON입니다
help-flag-checker = 출력을 판정할 체커와 그 인자 [기본값: 문제의 설정]
help-flag-interactor = 풀이와 입출력을 주고받을 인터랙터 [기본값: 문제의 설정]
help-flag-protocol = 체커나 인터랙터의 호출 규약 [기본값: 문제의 설정, 없으면 testlib]
help-flag-testlib = testlib.h의 위치. 문제에 이 파일이 필요한데 없을 때 씁니다
help-flag-case = 이름이 패턴에 맞는 케이스만 사용합니다(예: 'sample/*'). 여러 번 쓸 수 있습니다
help-flag-fail-fast = 케이스가 하나라도 실패하면 멈춥니다
help-flag-sandbox = 프로그램을 격리하는 방식
help-flag-language = 소스 코드의 언어(예: pypy) [기본값: 파일 이름으로 판단]
help-flag-sanitize = C와 C++ 코드를 새니타이저(sanitizer)로 검사해 메모리 오류와 정의되지 않은 동작을 찾습니다
help-flag-no-fast-paths = 미리 준비해 둔 것을 쓰지 않고, 컴파일러와 프로그램을 매번 새로 시작합니다
help-flag-input-file = 입력을 표준 입력 대신 이 파일로 줍니다(예: input.txt, res/input.txt)
help-flag-output-file = 출력을 표준 출력 대신 이 파일에서 읽습니다
help-flag-encoding = UTF-8이 아닌 파일과 파일 이름의 인코딩(예: shift_jis) [기본값: 자동 감지]
help-flag-spec = 입력 명세 파일 [기본값: 문제의 input.spec]
help-flag-report = 보고서를 만듭니다({ $value }). 경로를 생략하면 표 대신 표준 출력으로 내보냅니다. 여러 번 쓸 수 있습니다
help-flag-gradescope-visibility = Gradescope가 비공개 케이스의 결과를 학생에게 보여 주는 시점
help-flag-events = 진행 상황을 한 줄에 JSON 객체 하나씩 이 파일에 기록합니다(표준 출력은 -)
help-flag-starter = 모든 학생에게 나눠 준 기본 코드. 유사도에 반영하지 않습니다
help-flag-archive = 함께 비교할 예전 수업의 제출물. 여러 번 쓸 수 있습니다
help-flag-policy = 성적 정책(마감, 지각 감점, 배점, 예외)을 적은 TOML 파일
help-flag-adjust = 학생별 예외를 적은 시트(열: id, due, score.PROBLEM, reason 등)
help-flag-forget = 저장된 결정을 취소합니다(policy, adjust, starter, archive, all 또는 학생 ID). 여러 번 쓸 수 있습니다
help-flag-pattern = 제출 파일의 이름 형식(예: '{"{"}id{"}"}_{"{"}name{"}"}_{"{"}file{"}"}'). *는 임의의 문자열을 뜻합니다
help-run = 풀이를 채점합니다. 풀이를 생략하면 문제의 정답 코드를 채점합니다
help-run-problem = 케이스 폴더, 문제 폴더나 ZIP, 여러 문제를 담은 폴더 또는 내장 문제의 ID [기본값: 현재 폴더와 그 안의 풀이]
help-run-submissions = 소스 파일, 소스 폴더, 실행 파일 또는 builtin:NAME [기본값: 문제의 정답 코드]
help-run-cmd = 명령을 현재 폴더에서 샌드박스 없이 실행해 채점합니다. 여러 번 쓸 수 있습니다
help-run-watch = 파일을 저장할 때마다 틀렸던 케이스부터 다시 채점합니다
help-run-allow-unanswered = 정답이 아직 없는 입력도 실행해서 출력을 보여 줍니다
help-stress = 풀이가 틀리는 반례를 찾아 작게 줄입니다
help-stress-problem = 문제의 폴더나 ID 또는 예제 폴더 [기본값: 풀이가 있는 폴더. --generator나 --spec을 쓰면 없음]
help-flag-submission = 소스 파일, 소스 폴더 또는 실행 파일
help-stress-cmd = 풀이 대신 명령을 샌드박스 없이 실행해 검사합니다
help-stress-seed = 첫 시드 [기본값: 무작위]
help-stress-for = 반례를 찾는 시간
help-stress-shrink-for = 반례를 줄이는 데 쓸 최대 시간
help-stress-save = 찾은 반례와 정답을 이 폴더에 케이스로 저장합니다
help-stress-reference = 비교할 정답 코드(느려도 됩니다). 없으면 런타임 에러만 찾습니다 [기본값: 문제의 첫 번째 정답 코드]
help-stress-generator = 입력을 출력하는 생성기(예: 'gen.py {"{"}seed{"}"} {"{"}size{"}"}'). {"{"}seed{"}"} 자리가 없으면 시드를 마지막 인자로 줍니다. 여러 번 쓸 수 있습니다 [기본값: 문제의 설정]
help-stress-validator = 올바른 입력이면 종료 코드 0으로 끝나는 검증기 [기본값: 문제의 설정]
help-try = 프로그램을 한 번 실행하고 출력을 보여 줍니다
help-try-input = 입력 파일 [기본값: 직접 입력하거나 파이프로 전달]
help-try-after = 프로그램의 출력은 표준 출력으로, 나머지는 표준 에러로 나옵니다. 프로그램 옆에 problem.toml이 있으면 그 제한을 따릅니다.
help-add = 붙여 넣은 예제를 다음 번호의 케이스로 저장합니다
help-add-cases = 문제나 케이스 폴더. 폴더가 없으면 만듭니다
help-add-input = 입력 파일(표준 입력은 -) [기본값: 붙여 넣거나 파이프로 전달]
help-add-answer = 정답 파일(표준 입력은 -)
help-add-after =
    터미널에서는 입력과 출력을 차례로 묻습니다. 파이프로 줄 때는 둘 사이에 --- 줄을 넣으세요.
    {"  "}printf '1 2\n---\n3\n' | grader add cases
help-listen = 브라우저 확장 프로그램 Competitive Companion에서 문제를 받습니다
help-listen-folder = 문제별 폴더를 만들 위치
help-listen-template = 문제마다 넣어 줄 템플릿 파일. main.EXT나 Main.java라는 이름으로 복사합니다
help-listen-port = 사용할 포트. 확장 프로그램의 Custom ports에도 추가하세요 [기본값: 확장 프로그램의 기본 포트 중 비어 있는 것]
help-listen-after = 브라우저에 Competitive Companion을 설치하고, 문제나 대회 페이지에서 초록색 + 버튼을 누르세요.
help-guess = 예제를 보고 입력 명세를 추측합니다
help-guess-cases = 예제 폴더나 문제
help-guess-after = `grader guess cases > cases/input.spec` 명령으로 저장한 다음, 지문에 맞게 고치세요.
help-generate = 입력 명세에 맞는 무작위 입력을 출력합니다
help-generate-spec = 입력 명세 파일이나 input.spec이 있는 폴더
help-generate-seed = 시드와 크기가 같으면 어느 버전에서나 같은 입력이 나옵니다
help-generate-size = 입력의 크기. 1이 가장 작고 100이 가장 큽니다 [기본값: 시드에 따라 결정]
help-validate = 입력이 입력 명세에 맞는지 검사합니다
help-validate-spec = 입력 명세 파일이나 input.spec이 있는 폴더
help-validate-files = 검사할 입력 파일 [기본값: 표준 입력]
help-explain = 사다리 문제의 케이스와 정답을 그림으로 보여 줍니다
help-explain-problem = 사다리 문제의 폴더나 ID
help-explain-case = 케이스 이름(예: sample/3)이나 입력 파일(표준 입력은 -)
help-explain-svg = 그림을 이 파일에도 저장합니다
help-class = LMS에서 내려받은 과제를 채점해 성적표와 피드백을 만듭니다
help-class-problem = 문제의 폴더나 ID 또는 여러 문제를 담은 폴더
help-class-submissions = 학생마다 파일이나 폴더가 하나씩 든 폴더, 또는 Canvas, Moodle, Blackboard, Gradescope의 ZIP. 같은 학생의 제출물이 여러 곳에 있으면 뒤에 지정한 쪽을 채점합니다
help-class-out = 결과 폴더. 결과 로그, 성적표, 페이지를 여기에 저장합니다
help-class-roster = 수강생 명단(CSV, .xlsx), Canvas에서 내보낸 성적표 또는 Moodle의 채점 워크시트
help-class-choose = 채점할 파일을 정합니다(예: 1001=main2.cpp, 1001:sum=main2.cpp). 이 선택은 1001= 형태로 취소할 때까지 유지됩니다. 여러 번 쓸 수 있습니다
help-class-assign = 누구의 제출물인지 정합니다(예: kim=1001, 누구의 것도 아니면 kim=). 여러 번 쓸 수 있습니다
help-class-rejudge = 이미 채점한 결과가 있어도 지정한 학생을 다시 채점합니다. ID를 생략하면 모두 다시 채점합니다
help-class-column = Canvas 성적표에서 점수를 채울 과제 [기본값: 문제와 이름이 같은 과제]
help-class-counterexamples = 비공개 케이스를 틀린 학생마다 작은 반례를 찾아 줍니다
help-class-counterexample-time = 학생 한 명의 반례를 찾는 시간
help-class-dry-run = 채점하지 않고, 어느 파일이 누구 것인지만 보여 줍니다
help-class-shard = 학생 중 일부만 채점합니다(예: 2/8). 결과는 `grader report` 명령으로 합칩니다
help-class-executor = 채점을 실행할 곳
help-class-shards = 작업 배열의 태스크 수 [기본값: 제출물 10개당 하나, 최대 32개]
help-class-sbatch = sbatch에 넘길 옵션(예: '--partition=short --time=30'). 여러 번 쓸 수 있습니다
help-class-retries = 결과가 유실된 샤드를 다시 등록하는 횟수 [기본값: 3]
help-report = 결과 로그로 보고서를 다시 만들거나 샤드를 합칩니다
help-report-folders = `grader class` 명령이 만든 폴더 또는 모든 샤드의 폴더
help-report-out = 보고서를 저장할 폴더. 샤드를 합친 로그도 여기에 저장합니다 [기본값: DIR]
help-similar = 소스 코드가 서로 비슷한 제출물을 찾습니다
help-similar-submissions = 학생마다 파일이나 폴더가 하나씩 든 폴더, 또는 Canvas, Moodle, Blackboard, Gradescope의 ZIP
help-similar-top = 보여 줄 쌍의 수. 0이면 전부 보여 줍니다 [기본값: 표는 15, 보고서는 100]
help-similar-report = 보고서를 만듭니다(json, 나란히 보려면 html). 경로를 생략하면 표 대신 표준 출력으로 내보냅니다. 여러 번 쓸 수 있습니다
help-similar-roster = 학번과 그룹이 적힌 수강생 명단
help-new = 새 문제 폴더나 VS Code 작업을 만듭니다
help-new-folder = 만들 폴더. 아직 없거나 비어 있어야 합니다
help-new-vscode = 열려 있는 파일을 채점하는 VS Code 작업을 만듭니다. 폴더를 생략하거나 이미 있는 폴더를 지정하면 작업만 만듭니다
help-new-kind = 학생이 제출할 것: 프로그램, 함수 하나, 드라이버가 호출할 함수들, 인자와 파일을 받는 프로그램, 또는 C++ 풀이와 체커와 그룹을 갖춘 대회용 프로그램
help-regen = 생성 규칙으로 입력을 만들고 정답 코드로 정답을 만듭니다
help-regen-problem = problem.toml이 있는 폴더, 케이스 폴더 또는 여러 문제를 담은 폴더
help-regen-check = 파일을 바꾸지 않고 검사만 합니다. 없거나 갱신이 필요한 파일이 있으면 종료 코드 1로 끝납니다
help-regen-force = 달라진 입력과 정답을 새로 만든 것으로 바꿉니다
help-regen-reference = 문제의 정답 코드 대신 쓸 프로그램. 여러 번 쓸 수 있습니다
help-regen-cmd = 문제의 정답 코드 대신 쓸 명령. 여러 번 쓸 수 있습니다
help-verify = 문제의 데이터, 검증기, 라벨이 붙은 풀이를 검사합니다
help-verify-problem = 문제 폴더나 ZIP, 여러 문제를 담은 폴더 또는 내장 문제의 ID
help-solve = 내장 정답 코드를 표준 입출력으로 실행합니다
help-solve-solver = `grader list`에 나오는 정답 코드의 이름
help-list = 내장 문제와 내장 정답 코드를 보여 줍니다
help-doctor = 샌드박스와 컴파일러를 점검하고 해결 방법을 알려 줍니다
help-completions = 셸의 자동 완성 스크립트를 출력합니다
help-completions-shell = 자동 완성을 사용할 셸
help-completions-after =
    설치 방법:
    {"  "}grader completions bash > ~/.local/share/bash-completion/completions/grader
    {"  "}grader completions fish > ~/.config/fish/completions/grader.fish
    {"  "}grader completions zsh > ~/.zfunc/_grader      (fpath에 ~/.zfunc 필요)
help-man = man 페이지를 출력합니다
help-man-out = 명령마다 한 페이지씩 이 폴더에 저장합니다(예: ~/.local/share/man/man1)
help-schema = 편집기에서 쓸 problem.toml의 JSON 스키마를 출력합니다
doubtful-input-unsaved = 문제의 조건에 맞는지 확실하지 않아 입력을 저장하지 않았습니다. 조건에 맞는 입력이라면 `grader add`로 저장하세요
counted-from-one = 항목과 글자의 번호는 1부터 셉니다
add-needs-a-folder = 폴더가 아닙니다. `grader add . input.txt answer.txt`처럼 폴더를 먼저 적으세요
lone-case-numbered = 번호가 붙은 케이스가 생기면 { $path } 파일은 채점에서 빠지므로 { $copy } 파일로 복사했습니다
answer-may-have-prose = { $path } 파일에 "{ $line }" 줄이 있습니다. 출력이 아니라 예제 설명이라면 지우세요
unanswered-failed = 정답이 없는 { $case } 케이스에서 { $submission } 실행이 실패했습니다: { $verdict }
tasks-both-taken = { $own } 파일과 { $path } 파일이 이미 있어서 덮어쓰지 않았습니다. 다시 만들려면 두 번째 파일을 지우세요

## How strong the cases are

telling-apart = { count-inputs }를 만들었고, 아직 구별되지 않은 것은 { $survivors }개입니다
right-solution-fails = 정답 코드여야 하는 { $solution } 풀이가 올바른 입력에서 { $verdict } 판정을 받았습니다. `grader stress`로 확인하세요
nothing-to-harden-with = 케이스를 시험해 볼 프로그램을 하나도 빌드하지 못했습니다
survivors-not-searched = 새 입력을 하나도 시도하지 못해서 놓친 실수가 있는지 알 수 없습니다. 정답 코드가 있어야 하고, 올바른 입력을 만드는 input.spec이나 생성기도 필요합니다
no-solution-to-mutate = 실수는 C, C++, Java, Python으로 쓴 정답 코드에만 심을 수 있습니다. 명령에서 문제 이름 뒤에 정답 코드 파일을 적거나 submissions/accepted에 넣으세요
work-not-hardened-against = { $students }의 제출물은 제외했습니다. 이유는 `grader class --dry-run`으로 볼 수 있습니다
original-fails = { $solution } 풀이가 { $case } 케이스에서 { $verdict } 판정을 받았습니다. 실수는 정답 코드에만 심을 수 있습니다
slowest-needs-bounds = --slowest 옵션을 쓰려면 실제 입력 범위가 필요합니다. input.spec을 작성하거나 --generator를 지정하세요
no-valid-input-made = 올바른 입력을 하나도 만들지 못했습니다
slowest-input = { count-inputs } 중 가장 느린 입력의 실행 시간은 { TIME($cpu) }(제한 { LIMIT($limit) }), 메모리는 { MEMORY($memory) }입니다
slowest-made-by = 입력 크기: { $extent }, 생성 명령: { $recipe }
slowest-stored = 문제의 케이스 중 가장 느린 것은 { $case }입니다({ TIME($cpu) })
help-stress-slowest = 반례 대신 실행 시간이 가장 긴 입력을 찾습니다
label-missed = 놓침:
label-not-told-apart = 구별 안 됨:
hardening-tried = { $problem }: { $are_mutants ->
    [true] 심은 실수
   *[false] 프로그램
} { $all }개를 { count-cases }로 시험했습니다
hardening-caught = 케이스가 잡아냄
hardening-missed = { $are_mutants ->
    [true] 케이스가 놓침(새 입력에서 틀림)
   *[false] 모든 케이스를 운으로 통과
}
hardening-untold = 시드 { $seed }부터 만든 { count-inputs }로도 구별되지 않음(대개 문제없음)
how-to-save-cases = --save DIR 옵션을 붙이면 놓친 것을 모두 잡아내는 새 케이스를 저장합니다.
hardened-cases-saved = 놓친 것을 모두 잡아내는 { count-cases }를 저장했습니다: { $paths }
mutation-kind = { $kind ->
    [comparison] 비교 연산자 바꿈
    [operator] 연산자 바꿈
    [off_by_one] 1만큼 어긋남(off-by-one)
    [narrower_type] 더 작은 자료형
    [smaller_array] 더 작은 배열이나 한계값
    [min_for_max] min과 max 뒤바꿈
    [starting_value] 잘못된 값
    [dropped_statement] 문장 빠뜨림
   *[dropped_condition] 특수한 경우의 처리 빠뜨림
}
help-harden = 정답 코드에 실수를 심어 케이스가 놓치는 것을 찾습니다
help-harden-problem = 문제 폴더나 ZIP 또는 내장 문제의 ID
help-harden-solutions = C, C++, Java, Python으로 쓴 정답 코드 [기본값: 문제의 정답 코드]
help-harden-against = 실수를 심는 대신 실제 프로그램으로 시험합니다(프로그램이 든 폴더나 LMS에서 내려받은 파일)
help-harden-mutants = 정답 코드 하나에 심을 실수의 최대 개수
help-harden-seed = 첫 시드 [기본값: 무작위]
help-harden-for = 케이스가 놓친 실수의 반례를 찾는 시간
help-harden-save = 놓친 것을 모두 잡아내는 새 케이스를 이 폴더에 저장합니다
help-harden-report = 보고서를 만듭니다(json). 경로를 생략하면 평소의 결과 대신 표준 출력으로 내보냅니다

## Groups, bounds and leftovers

in-group = `{ $group }` 그룹: { $fault }
bad-group-condition = `where = "{ $condition }"` 조건을 읽을 수 없습니다: { $fault }
stated-score-unread = @EXPECTED_SCORE@: 뒤에 숫자가 없어서 점수를 검사하지 않습니다
bound-unreached = `{ $range }`의 { $missed ->
    [lower] 하한에
    [upper] 상한에
   *[both] 하한에도 상한에도
} 도달하는 케이스가 없습니다(입력 명세 { $line }번째 줄)
invalid-input-accepted = { $path } 파일은 잘못된 입력이어야 하는데 검사를 통과합니다
invalid-inputs-refused = 잘못된 입력 { COUNT($inputs) }개를 모두 걸러 냅니다
leftover-edited = 직접 고쳤거나 정답이 정답 코드의 출력과 달라서 남겨 둡니다
nothing-to-prune = 지울 케이스가 없습니다
leftovers-removed = 생성 규칙이 없어진 { count-cases }를 지웠습니다
leftovers-found = 생성 규칙이 없어진 { count-cases }가 있습니다. 지우려면 --force를 붙이세요
help-regen-prune = 생성 규칙이 없어진 케이스를 나열만 합니다. --force를 붙이면 지웁니다

## Export

exported = { count-cases }를 담아 내보냈습니다: { $path }
export-place-taken = { $path } 경로가 이미 있어서 덮어쓰지 않았습니다. 새 폴더나 ZIP 파일을 지정하세요
not-exportable = { $problem } 문제는 내보낼 수 없습니다. Kattis 패키지에 담을 수 없는 기능: { $features }
feature-named-files = 표준 입출력을 대신하는 파일
feature-comparison = 비교 방식 `{ $comparison }`(체커로 작성하세요)
feature-case-parts = 인자, 파일 또는 종료 코드가 있는 케이스(예: { $case })
program-not-exportable = { $name } 프로그램은 내보낼 수 없습니다. 체커와 검증기는 C, C++, Java, Python 소스 코드이거나 스크립트여야 합니다
package-copied-as-it-is = 이미 Kattis 패키지라서 그대로 복사하며, 옵션으로 제한이나 케이스, 검사 방식을 바꿀 수 없습니다
solution-not-exported = { $name } 풀이는 제외합니다. 이 컴퓨터에서 실행할 수 없거나, 패키지 형식에 그 판정을 위한 폴더가 없습니다
export-without-statement = 패키지에 Kattis가 요구하는 지문이 없습니다. 문제 폴더에 statement.md나 statement.tex 파일을 두세요
export-without-validator = 패키지에 Kattis가 요구하는 검증기가 없습니다. input.spec 파일을 작성하세요
export-without-solution = 패키지에 Kattis가 요구하는 정답 코드가 없습니다. submissions/accepted 폴더에 정답 코드를 넣으세요
export-without-languages = 패키지를 받는 채점 시스템은 자체 컴파일 옵션을 쓰고 언어별 추가 시간이나 메모리를 주지 않으니, 그곳에서 제한을 확인하세요
help-export = 문제를 Kattis나 DOMjudge용 패키지로 내보냅니다
help-export-problem = 문제 폴더나 ZIP 또는 내장 문제의 ID
help-export-to = 내보낼 형식. DOMjudge도 Kattis 형식을 읽습니다
help-export-out = 새 폴더 또는 이름이 .zip으로 끝나는 파일
commands-for-students = 학생용
commands-for-instructors = 교수자용
commands-for-setters = 출제자용
commands-for-everyone = 공통
heading-example = 예
heading-usage = 사용법
more-help = 전체 도움말: `{ $command } --help`
export-without-points = 이 패키지는 통과 여부만 가리므로 부분 점수를 받는 케이스는 틀린 것으로 처리됩니다. 부분 점수를 유지하려면 케이스를 scoring = "each"인 [[group]]에 넣으세요
export-badly-named = Kattis에는 이름이 영문 소문자와 숫자로만 된 패키지만 올릴 수 있습니다. 올리기 전에 이름을 바꾸세요
export-among-cases = { $path }: 문제의 케이스 폴더 안이어서 패키지의 파일이 케이스로 취급됩니다. 폴더 밖의 위치나 ZIP 파일을 지정하세요
condition-without-description = { $group } 그룹에 `where`를 쓰려면 problem.toml 옆에 { $file } 파일이 있어야 합니다
saved-in-no-group = 새 케이스는 그룹에 속해야 점수에 반영됩니다. 넣으려는 [[group]]의 `cases` 패턴에 맞게 이름을 바꾼 다음 `grader verify`를 실행하세요
against-one-file = { $path }: 파일 하나만 지정했습니다. --against에는 프로그램이 든 폴더나 ZIP을 지정하세요. 프로그램 하나를 검사하려면 `grader stress`를 쓰세요
unbuilt-not-hardened-against = 프로그램이 빌드되지 않아 제외한 학생: { $students }
first-look-passed = { $submission }: 예제를 모두 통과했습니다. 나머지 케이스는 아직 만드는 중입니다.
first-look-failed = { $submission }: { $case } 케이스에서 { $verdict } 판정을 받았습니다. 나머지 케이스는 아직 만드는 중입니다.
first-look-unbuilt = { $submission }: 컴파일 에러가 났습니다. 자세한 내용은 케이스를 다 만든 뒤에 나옵니다.

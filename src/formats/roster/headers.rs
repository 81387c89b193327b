//! The headers of a sheet's columns, in order of preference, as `squeezed` gives them.

pub const IDS: [&str; 20] = [
    "학번",
    "studentid",
    "studentnumber",
    "studentno",
    "idnumber",
    "sid",
    "id",
    "sisuserid",
    "아이디",
    "username",
    "userid",
    "sisloginid",
    "login",
    "수험번호",
    "학생번호",
    "id번호",
    "identifier",
    "식별자",
    "canvasuserid",
    "canvasid",
];
pub const CANVAS_IDS: [&str; 2] = ["canvasuserid", "canvasid"];
pub const ADDRESSES: [&str; 8] = [
    "email",
    "emailaddress",
    "이메일",
    "이메일주소",
    "githubusername",
    "github",
    "githubid",
    "loginid",
];
pub const NAMES: [&str; 8] =
    ["이름", "성명", "name", "fullname", "studentname", "student", "학생명", "전체이름"];
pub const GROUPS: [&str; 9] =
    ["group", "groupname", "team", "teamname", "조", "팀", "그룹", "모둠", "gruppe"];
/// Those that hold the school's number for a student, in an LMS's sheet.
pub const SCHOOL_NUMBERS: [&str; 12] = [
    "학번",
    "studentid",
    "studentnumber",
    "studentno",
    "idnumber",
    "id번호",
    "sid",
    "sisuserid",
    "학생번호",
    "username",
    "아이디",
    "sisloginid",
];
pub const SUBMITTED: [&str; 9] = [
    "submitted",
    "submittedat",
    "submissiontime",
    "submissiondate",
    "submissiontimestamp",
    "제출일시",
    "제출시각",
    "제출시간",
    "제출일",
];

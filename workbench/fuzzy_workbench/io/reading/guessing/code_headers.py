"""Headers that say that their column holds ids or codes."""

import re

CODING = re.compile(
    # Only a word of its own, so that "codons" and "fluid" stay measurements.
    r"(?<![^\W_])(id|uid|pid|c[oó]d(es?|igo|ice)?|k[oó]de?|kodu|код|schlüssel\w*|kennziffer"
    r"|zip(code)?|postcode|plz|cep|fips|geoid|teryt|סמל|pcode|ubigeo|ibge|insee|clave|cve"
    r"|sire[nt]|codgeo|objectid"
    r"|ni[mskp]n?|npm|matr[ií]cula|isbn|ssn|dni|documento|c[eé]dula|cpf|cnpj|pesel)(?![^\W_])"
    r"|[编編学代][号號码]|코드|コード|番号|번호|nummer$"
    r"|timestamp|random.?(group|num)|sequen(cial|tial|ce.?n)"
    # At the start or the end.
    r"|(?-i:[a-z](ID|Id|Code|No|Nr|NR)$|[^\x00-\x7f]ID$|C(npj|pf)"
    r"|^([Ii]d|Code?|Kode)[A-Z]|^ID(?!m[ai][nx])[a-z]{3,6}$)"
    r"|^(nomor|numer|номер|číslo|nro\.?)[ _]|^nr[ ._]+[^\W_]+(?<!da|il|it)[auy]$"
    r"|^(co|cd)_|[a-z]{3}(code|kode?|koodi)(_\d{4})?$|\w[ _](no|nr)\.?$"
    r"|(invoice|transaction|order|account|roll|ticket|card|customer|student|serial|case)"
    r"[ _]?num(ber)?$"
    # As the whole header.
    r"|^(identificaci[oó]n|(?-i:UNIT_MULT|DECIMALS)"
    r"|serial|postal|sid|(census.?)?tract|seq|rep|replicat(e|ion)|repeti\w+|ulangan|blo(ck|co|que)"
    r"|nace\d?|naics|isic|cnae)$",
    re.I,
)
# What a study numbers, and measures several times. The same words may head a rating or a count.
UNIT_OF_STUDY = re.compile(
    r"(n[°ºor]?[\W_]+)?(subj(ect)?|participant|patient|person|student|teacher|team|session|store"
    r"|branch|school|hospital|firm|company|farm|plot|batch|machine|operator|animal|household"
    r"|sujeto|participante|paciente|profes+or|asignatura|[eé]quip[eo]|sesi[oó]n|tienda|loja"
    r"|sucursal|empresa|parcela|lote|sujet|magasin|parcelle|proband|versuchsperson|vp|filiale)"
    r"([\W_]*(num(ber)?|#))?",
    re.I,
)
# A code is known by what it codes, or by a system in capitals, as in "Crop code (FAO)".
_CODE_OF_A_SYSTEM = re.compile(
    r"(?i:\b(zip|post(al)?|area|item|product|country|state|region|county|district|municipality"
    r"|industry|occupation|station) code \(|\bcode \((?=\d.digit))|\b[Cc]ode \([A-Z][A-Z\d]"
)
# As in "Sales by zip code (USD)" and "New code (KLOC)".
_MEASURED_CODE = re.compile(
    r"\w (by|in|of|per|to) (\w+ ){0,2}code \(|code \((\w{0,2}loc|[kmgt]b|lines|%)\)", re.I
)


def heads_codes(header: str) -> bool:
    """Lines of code, or a price (NIS), are measured; and a question may merely mention a code."""
    if _CODE_OF_A_SYSTEM.search(header) and not _MEASURED_CODE.search(header):
        return True
    title = header if header.count(" ") < 5 else re.split(r"[ \[]", header)[0]
    return bool(CODING.search(title)) and not re.search(r"\(| (of|per|in) ", header[:24])

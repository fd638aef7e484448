"""Words that are common in any technical text, and the boilerplate of patents. They rank low but are never dropped."""

GENERAL = {
    "ja": """場合 方法 状態 結果 効果 目的 問題 理由 説明 内容 部分 全体 方向 位置 範囲 関係 種類 条件 構成 構造 形状
        形態 態様 特徴 技術 使用 利用 変更 変化 存在 必要 可能性 必要性 影響 観点 点 例 数 量 値 方 物 者 人 間 後 前 上
        下 中 内 外 側 部 面 形 型 用 性 一つ 時間 時点 時 場所 箇所 領域 対象 機能 動作 処理 操作 手段 手順 工程 段階
        過程 作用 傾向 程度 割合 合計 詳細 概略 概要 参照 記載 記述 提供 向上 低下 増加 減少 発生 形成 配置 実施 実行
        適用 選択 設定 追加 確認 評価 比較 検討 注意 意味 用語 名前 情報 データ 装置 システム 材料 部材 要素 群 組合せ
        組み合わせ 大きさ 長さ 高さ 厚さ 幅 周囲 中央 中心 上方 下方 前方 後方 左右 上下 前後 上部 下部 内部 外部 内側
        外側 上側 下側 左側 右側 両側 一端 他端 両端 一端側 他端側 反対側 一方側 他方側 一部分 最大 最小 変形 改善 利点
        欠点 原因 用途 性能 特性 性質 方式 手法 種 系 基 式 表 図 章 節 項 ステップ タイプ レベル ケース コスト 自分
        今度""",
    "zh": """情况 方法 状态 结果 效果 目的 问题 原因 说明 内容 部分 整体 方向 位置 范围 关系 种类 条件 结构 形状 形式
        方式 特征 技术 使用 变化 影响 观点 例子 数量 数目 量 值 人 点 面 时间 地方 区域 对象 功能 动作 处理 操作 手段
        步骤 过程 阶段 作用 程度 比例 细节 描述 选择 设置 评价 比较 意思 术语 名称 信息 数据 装置 设备 系统 材料 部件 组
        组合 大小 长度 高度 厚度 宽度 周围 中央 中心 上方 下方 前方 后方 上部 下部 内部 外部 内侧 外侧 两侧 一侧 一端
        另一端 两端 优点 缺点 用途 性能 特性 性质 类型 基础 要求 需求 方案 领域 成本 能力 人员 基 式 表 图 章 应用 研究
        因素 特点 产品 原理 精神 实例 示例 工作""",
    "en": """case way manner method process use result effect purpose object problem reason part portion whole direction
        position range relation relationship type kind sort condition state structure shape form feature technique
        change number amount value point time place area region function operation step stage means member element
        device apparatus system unit material group combination size length side end top bottom front addition order
        fact example detail information data thing person people year day term name basis presence absence advantage
        need set pair total view level course respect""",
    "de": """Fall Weise Art Verfahren Verwendung Ergebnis Wirkung Zweck Problem Grund Teil Abschnitt Richtung Position
        Lage Bereich Beziehung Typ Bedingung Zustand Struktur Form Merkmal Änderung Anzahl Zahl Menge Wert Punkt Zeit
        Stelle Funktion Betrieb Schritt Stufe Mittel Element Vorrichtung Einrichtung Anordnung System Einheit Material
        Gruppe Kombination Größe Länge Seite Ende Beispiel Information Daten Jahr Tag Name Basis Vorteil Nachteil
        Abhängigkeit Hilfe Reihe Paar Möglichkeit""",
    "fr": """cas moyen procédé méthode utilisation résultat effet but objet problème raison partie portion direction
        position plage gamme relation type condition état structure forme caractéristique nombre quantité valeur point
        temps moment endroit zone région fonction opération étape élément dispositif appareil système unité matériau
        groupe combinaison taille longueur côté extrémité exemple information données fait niveau ensemble base présence
        avantage paire sens mesure""",
    "es": """caso modo medio procedimiento método uso resultado efecto fin objeto problema razón parte porción dirección
        posición intervalo rango relación tipo condición estado estructura forma característica número cantidad valor
        punto tiempo momento lugar zona región función operación etapa paso elemento dispositivo aparato sistema unidad
        material grupo combinación tamaño longitud lado extremo ejemplo información datos hecho nivel conjunto base
        presencia ventaja par vez""",
}

# Searched for in the identity key, which has no spaces and no capitals.
BOILERPLATE = {
    "ja": r"発明|実施の?(?:形態|態様|例)|^(?:比較|変形|参考|従来|具体|構成|製造|合成|試験|実験|適用|応用)例"
    r"|請求(?:項|の?範囲)|特許|明細書|公報|^特[開願表公]|出願|当業者|(?:従来|背景|先行)技術|技術(?:分野|的?範囲|的?思想)"
    r"|^(?:課題|解決手段|図面|符号|要旨|趣旨|開示|請求|図中|矢印|一例|文献|段落|フローチャート)$|作用効果|登録商標"
    r"|配列番号|項記載$|(?:断面|斜視|平面|側面|正面|背面|上面|底面|説明|構成|模式|概略|拡大|ブロック|選択|概念)図$",
    "zh": r"发明|实用新型|实施(?:例|方式|方案|形式)|^(?:比较|对比|变形|参考|制备|合成|试验|实验)例|权利要求|专利|说明书"
    r"|^申请[人号日]?$|附图|seqid|人工序列|技术(?:人员|方案|领域|问题|特征|效果)|(?:现有|背景|相关)技术|保护范围"
    r"|有益效果|^本?(?:领域|文献)$|(?:示意|剖视|剖面|截面|立体|俯视|侧视|主视|流程|框)图$",
    "en": r"inventi(?:on|ve)|embodiment|claim$|patent|priorart|skilled|disclosure|seqid|artificialsequence"
    r"|^(?:art|fig|figure|drawing|description|scope)$|(?:elevation(?:al)?|sectional|perspective|plan|side|schematic|front|top)view$"
    r"|comparativeexample|detaileddescription|referencenumeral",
    "de": r"erfindung|ausführungs(?:form|beispiel)|anspruch$|^patent|seqid|verfahrensschritt|bezugszeichen|oberbegriff"
    r"|^(?:stand|technik|fachmann|figur|zeichnung|beschreibung)$|(?:seiten|schnitt|vorder)ansicht$|draufsicht$"
    r"|vergleichsbeispiel|schematischdarstellung",
    "fr": r"invention|revendication|modede(?:réalisation|mise)|^brevet|^vueen|^étaped|seqid"
    r"|^(?:figure|dessin|description|artantérieur|homme|métier)$",
    "es": r"invención|reivindicación|realización|^patente|^vistaen|^etapade|seqid"
    r"|^(?:figura|dibujo|descripción|técnicaanterior|experto|técnica)$",
}

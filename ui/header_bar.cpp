#include "ui/header_bar.h"

#include "app/preferences.h"
#include "ui/help/help_dialog.h"
#include "ui/reference/reference_dialog.h"
#include "ui/theme/theme.h"

namespace ui {
namespace {

const char* manualPageOf(Tab tab)
{
    switch (tab) {
    case Tab::Questions:
        return "own-questions.md";
    case Tab::Lab:
        return "lab.md";
    case Tab::Lessons:
        return "teaching.md";
    default:
        return "study.md";
    }
}

} // namespace

HeaderBar::HeaderBar(QMenu* profiles)
    : m_reference(makeButton(tr("Reference"), "reference", "quiet")),
      m_profile(makeButton({}, "profile", "quiet")),
      m_theme(makeButton(look().dark ? tr("Light") : tr("Dark"), "theme", "quiet")),
      m_help(makeButton(tr("Help"), "help", "quiet"))
{
    QBoxLayout* items = row({makeTag("title", "Headroom")}, 0.2);
    items->addSpacing(em(1));
    for (const auto& [title, name] : {std::pair(tr("Today"), "showToday"),
                                      {tr("Practice"), "showPractice"},
                                      {tr("Mock exam"), "showExam"},
                                      {tr("Progress"), "showProgress"},
                                      {tr("Questions"), "showQuestions"},
                                      {tr("Lab"), "showLab"},
                                      {tr("Lessons"), "showLessons"}}) {
        const auto tab = static_cast<Tab>(m_tabs.size());
        QPushButton* button = m_tabs[tab] = makeButton(title, name, "nav");
        button->setCheckable(true);
        setShortcut(button, Qt::CTRL | static_cast<Qt::Key>(Qt::Key_1 + static_cast<int>(tab)));
        connect(button, &QPushButton::clicked, this, [this, tab] { emit chosen(tab); });
        items->addWidget(button);
    }
    setShortcut(m_reference, Qt::CTRL | Qt::Key_R);
    connect(m_reference, &QPushButton::clicked, this,
            [this] { (new ReferenceDialog(ReferenceDialog::Page::Primer, nullptr, this))->open(); });
    m_profile->setMenu(profiles);
    m_theme->setAccessibleName(tr("Switch between the light and dark themes"));
    connect(m_theme, &QPushButton::clicked, this, [this] { setDark(!look().dark); });
    setShortcut(m_help, Qt::Key_F1);
    connect(m_help, &QPushButton::clicked, this, [this] { (new HelpDialog(manualPageOf(m_current), this))->open(); });
    items->addLayout(row({nullptr, m_reference, m_profile, m_theme, m_help}, 0.2), 1);
    items->setContentsMargins(em(1.2), em(0.45), em(1), em(0.45));
    setProperty("role", "header");
    setLayout(items);
}

void HeaderBar::setCurrent(Tab tab)
{
    m_current = tab;
    for (const auto& [each, button] : m_tabs) {
        button->setChecked(each == tab);
    }
}

void HeaderBar::setProfile(const QString& name, bool saving)
{
    m_profile->setText(saving ? fontMetrics().elidedText(name, Qt::ElideRight, em(6)).replace('&', "&&") + " ▾"
                              : tr("Not saving ▾"));
    m_profile->setAccessibleName(tr("Profile: %1").arg(name));
    setStyleProperty(m_profile, "tone", saving ? "plain" : "bad");
}

void HeaderBar::setLocked(bool locked)
{
    for (const auto& [tab, button] : m_tabs) {
        button->setEnabled(!locked || tab == Tab::Exam);
    }
    m_reference->setEnabled(!locked);
    m_help->setEnabled(!locked); // The manual has the formulas.
}

void HeaderBar::setDark(bool dark)
{
    applyLook({.dark = dark, .textSize = look().textSize});
    m_theme->setText(dark ? tr("Light") : tr("Dark"));
    app::setPrefersDark(dark);
}

} // namespace ui
